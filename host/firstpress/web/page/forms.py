"""What a plain page's form has sent."""

from asyncio import to_thread

from aiohttp import web

from firstpress.reading.media.pictures import base_name
from firstpress.reading.text import tidy
from firstpress.system.disk import cause
from firstpress.words import _


async def read_form(request: web.Request) -> tuple[dict[str, str], dict[str, bytes]]:
    """Return the texts by their fields, and the files by their own names."""
    try:
        form = await request.post()
    except (ValueError, LookupError, AssertionError) as error:  # aiohttp's ways to refuse a form
        raise web.HTTPBadRequest(text=_("That form can't be read.")) from error
    except OSError as error:  # An upload is kept in a temporary file.
        text = _("The upload can't be taken: %(why)s.", why=cause(error))
        raise web.HTTPInsufficientStorage(text=text) from error
    texts = {name: value for name, value in form.items() if isinstance(value, str)}
    sent = [value for value in form.values() if isinstance(value, web.FileField)]
    if not sent:
        return texts, {}
    return texts, await to_thread(
        lambda: {tidy(base_name(f.filename)): f.file.read() for f in sent}
    )

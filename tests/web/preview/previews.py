"""The preview, without a browser."""

import re
from pathlib import Path

from firstpress.reading.media.pictures import Album
from firstpress.reading.readings import GUESS
from firstpress.reading.upload import Upload
from firstpress.stored.decks import DeckShelf
from firstpress.web.decks.preview import DeckPreview
from firstpress.web.preview.routes import Draft


def token_in(page):
    return re.search(r'name="token" value="(\w+)"', page)[1]


def deck_from(text, corrections=GUESS, **form):
    upload = Upload(Album({}))
    upload.add(text, {})
    return DeckPreview(DeckShelf(Path("unused")), None).make(Draft(upload, form, corrections))

"""The preview, without a browser."""

import re
from pathlib import Path

from firstpress.files.pictures import Album
from firstpress.files.readings import GUESS
from firstpress.files.shelf import Shelf
from firstpress.files.upload import Upload
from firstpress.web.decks.preview import DeckPreview
from firstpress.web.preview import Draft


def token_in(page):
    return re.search(r'name="token" value="(\w+)"', page)[1]


def deck_from(text, corrections=GUESS, **form):
    upload = Upload(Album({}))
    upload.add(text, {})
    return DeckPreview(Shelf(Path("unused")), None).make(Draft(upload, form, corrections))

"""A transparent page for a video stream: who pressed, and the scores. It takes no input."""

from firstpress import words
from firstpress.station import Station
from firstpress.web.api.state import state_of
from firstpress.web.live.sockets import Message
from firstpress.web.page.markup import macro, naming


def draw(station: Station) -> Message:
    view = station.view()
    with naming(view.left | view.seats):
        regions = {"overlay": macro("api/overlay.html", "overlay", state_of(view))}
    return {"phase": "overlay", "keys": [], "regions": regions, "language": words.language()}

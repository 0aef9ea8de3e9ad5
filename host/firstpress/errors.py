"""The one exception that is meant for people."""

from firstpress.words import translations


class Refusal(Exception):
    """Something that a user asked for can't be done. The message names the cause in one line.

    It is put into the reader's language when it is shown. A user's text goes in a value.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self._values = values

    def __str__(self) -> str:
        text = translations().gettext(self.args[0])
        return text % self._values if self._values else text

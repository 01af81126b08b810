"""The limit on a picture's size, checked before the picture is unpacked."""

from corpus.reading import limits
from corpus.text.messages import Message, Refusal


def check_pixels(width: int, height: int) -> None:
    if width * height > limits.PIXELS:
        raise Refusal(
            Message(
                "A page has %(pixels)s million pixels; the limit is %(limit)s million. Scan it at 300 dpi.",
                {"pixels": width * height // 10**6, "limit": limits.PIXELS // 10**6},
            )
        )

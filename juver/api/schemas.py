"""The shapes that several routes share."""

import datetime
from typing import Annotated, Literal

from ninja import Field, Schema

Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot store NUL
Kind = Literal["decision", "contract"]
AS_READ = "As it was read, one paragraph a line. Offsets point into this"


class Problem(Schema):
    detail: str


class NormOut(Schema):
    law: str = Field(examples=["BGB"])
    section: str = Field(examples=["823"], description="The § or Artikel")
    subsection: str = Field(examples=["1"], description="The Absatz")
    text: str = Field(examples=["§ 823 Abs. 1 BGB"])
    parts: list[tuple[str, str]] = Field([], description="Whatever is finer than the Absatz")
    marker: str = "§"
    following: str = ""
    version: str = ""
    unparsed: str = Field("", description="A chain's entry that is no norm, as written")


class DocumentOut(Schema):
    id: str = Field(description="The one that the file gave, else the file's name")
    key: int = Field(description="Names the document in this API's addresses")
    collection: str
    kind: Kind
    court: str
    date: datetime.date | None
    docket: str
    unsure: list[str] = Field([], description="Which of court, date and docket are missing or doubtful")
    title: str
    chain: list[NormOut]
    chain_status: Literal["approved", "printed", "suggested", "none"]


class PastedText(Schema):
    text: Text = Field(min_length=1, max_length=2_000_000, description="Upload anything longer as a file")


class Paging(Schema):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(20, ge=1, le=200)

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

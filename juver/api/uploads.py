from typing import Any, Literal

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from ninja import Field, File, Query, Router, Schema, Status, UploadedFile

from corpus.accounts.access import Request, collection_for
from corpus.ingest.uploads import receive
from corpus.models import Collection, Job, Upload
from juver.api.bearer import BearerToken
from juver.api.schemas import Paging

router = Router(tags=["Upload"])


class CollectionOut(Schema):
    key: int
    name: str
    restricted: bool


class Received(Schema):
    key: int
    name: str


class FailureOut(Schema):
    source: str
    cause: str


class UploadOut(Received):
    state: Literal["waiting", "running", "done", "failed"]
    stored: int = Field(description="Documents that it added")
    known: int = Field(description="Documents that the collection had already")
    deleted: int = Field(description="Documents that are in the trash, and stay there")
    attached: int = Field(description="Rows of a list that gave stored decisions a chain or record")
    failed: int = Field(description="Parts that could not be read")
    documents: list[int] = Field(description="Keys of those added, within offset and limit")
    unsure: list[int] = Field(description="Those of them whose court, date or docket is missing or doubtful")
    failures: list[FailureOut] = Field(description="Within offset and limit")


@router.get("/collections", response=list[CollectionOut], summary="The collections open to you")
def collections(request: Request) -> list[dict[str, Any]]:
    return [
        {"key": collection.pk, "name": collection.name, "restricted": collection.restricted}
        for collection in Collection.objects.visible_to(request.user)
    ]


@router.post(
    "/collections/{int:pk}/uploads",
    response={202: list[Received]},
    auth=BearerToken(editors_only=True),
    summary="Send files",
)
def upload(request: Request, pk: int, files: File[list[UploadedFile]]) -> Status:
    """Once this answers, the files are safe. They are read in the background."""
    uploads = receive(collection_for(request.user, pk), files, request.user)
    return Status(202, [{"key": upload.pk, "name": upload.name} for upload in uploads])


@router.get(
    "/uploads/{int:pk}",
    response=UploadOut,
    auth=BearerToken(editors_only=True),
    summary="How an upload stands",
)
def upload_status(request: Request, pk: int, paging: Query[Paging]) -> dict[str, Any]:
    upload = get_object_or_404(Upload, pk=pk, collection__in=Collection.objects.visible_to(request.user))
    failures: list[tuple[str, Any]] = list(upload.failures.order_by("pk").values_list("source", "cause"))
    state = Job.State.DONE if upload.is_read else upload.job.state
    if state == Job.State.FAILED and upload.job.outcome:
        failures.insert(0, (upload.name, upload.job.outcome))
    if (
        upload.is_read
        and failures
        and not (upload.stored or upload.known or upload.deleted or upload.attached)
    ):
        state = Job.State.FAILED
    kept = upload.documents.filter(deleted_at=None).order_by("pk")
    documents = list(kept.values_list("pk", flat=True)[paging.window])
    return {name: getattr(upload, name) for name in ("name", "stored", "known", "deleted", "attached")} | {
        "key": upload.pk,
        "state": str(state),
        "failed": len(failures),
        "documents": documents,
        "unsure": kept.filter(pk__in=documents).unsure().values_list("pk", flat=True),
        "failures": [
            {"source": source, "cause": cause.render(gettext)} for source, cause in failures[paging.window]
        ],
    }

from corpus.models.audit import AuditEntry
from corpus.models.collections import Collection
from corpus.models.documents import Content, Document, PurgedFile
from corpus.models.jobs import Job
from corpus.models.uploads import Upload, UploadFailure, UploadPart
from corpus.models.users import FailedLogin, User

__all__ = [
    "AuditEntry",
    "Collection",
    "Content",
    "Document",
    "FailedLogin",
    "Job",
    "PurgedFile",
    "Upload",
    "UploadFailure",
    "UploadPart",
    "User",
]

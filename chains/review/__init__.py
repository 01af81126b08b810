"""The queue, drafts and approvals."""

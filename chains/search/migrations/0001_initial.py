import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

FULL_TEXT = {
    "sqlite": ["CREATE VIRTUAL TABLE {table} USING fts5(words, tokenize=ascii, columnsize=0)"],
    "postgresql": [
        "CREATE TABLE {table} (document_id bigint NOT NULL, words tsvector NOT NULL)",
        "CREATE INDEX {table}_document ON {table} (document_id)",
        # Every search reads all words that wait to be sorted in. With less room, storing gets slow.
        "CREATE INDEX {table}_words ON {table} USING gin (words) WITH (gin_pending_list_limit = {kilobytes})",
        # For a common word the planner would read every row instead, and does not know that they are large.
        """CREATE FUNCTION {table}_matching(tsquery, bigint) RETURNS text
        LANGUAGE sql STABLE SET enable_seqscan = off SET work_mem = '32MB' SET jit = off
        SET max_parallel_workers_per_gather = 0
        AS $$ SELECT string_agg(document_id::text, ',')
        FROM (SELECT document_id FROM {table} WHERE words @@ $1 LIMIT $2) found $$""",
    ],
}


def create_full_text(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for table, kilobytes in (("search_text", 1024), ("search_gist", 64)):
        for statement in FULL_TEXT[editor.connection.vendor]:
            editor.execute(statement.format(table=table, kilobytes=kilobytes))


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChainNorm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=200)),
                ("law", models.CharField(max_length=200)),
                ("steps", models.PositiveSmallIntegerField()),
                ("text", models.CharField(max_length=200)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpus.document",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["place", "law", "document"], name="search_chai_place_9276c0_idx"),
                    models.Index(
                        fields=["law", "steps", "text", "document"], name="search_chai_law_eb1013_idx"
                    ),
                    models.Index(fields=["document", "steps", "text"], name="search_chai_documen_755e3d_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="corpus.document",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("decision", "Decision"),
                            ("reference", "Reference entry"),
                            ("contract", "Contract"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("approved", "Approved"),
                            ("printed", "As printed"),
                            ("suggested", "Suggestion"),
                            ("none", "No chain"),
                        ],
                        default="none",
                        max_length=10,
                    ),
                ),
                ("court", models.CharField(max_length=200)),
                ("stamp", models.PositiveBigIntegerField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpus.collection",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["collection", "kind", "status", "court", "stamp"],
                        name="search_entr_collect_f7a3ee_idx",
                    )
                ],
            },
        ),
        migrations.RunPython(create_full_text),
    ]

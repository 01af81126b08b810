import pytest
from django.urls import reverse

from chains.review import reviewing
from chains.training.live import live_model
from chains.training.models import TrainingConfig, Version
from corpus.models import Collection, Job
from tests.chains.methods.decisions import TORT
from tests.chains.training.rows import CORPUS, HELD, REST, make_live, row

PAGE = "/training/"


def approve(document, editor):
    reviewing.approve(document.chain, editor, reviewing.WorkingCopy(0, (TORT,)))


def trainings():
    return Job.objects.filter(task="train")


def test_seventeen_unreviewed_uploads_are_explained_as_unusable(store, editor, run_jobs):
    store(*(row(number, chain="") for number in range(17)))
    assert "None of the 17 decisions is usable yet" in editor.client.get(PAGE).text
    editor.client.post(reverse("training:train", args=["ranker"]))
    run_jobs()
    assert "There is nothing to learn from" in editor.client.get(PAGE).text


def test_an_editor_trains_a_method_in_the_background_with_its_options(store, editor, run_jobs):
    store(*CORPUS)
    form = {"with_options": "", "linear-classifier": "svm", "linear-cutoff": "0.3"}
    for _ in range(2):
        editor.client.post(reverse("training:train", args=["linear"]), form)
    assert trainings().get().slow
    assert not Version.objects.exists()
    run_jobs()
    version = live_model("linear").version
    assert (version.options, version.user) == ({"classifier": "svm"}, editor)
    assert f"{version} is ready" in editor.client.get(PAGE).text


def test_a_bad_option_is_shown_at_its_field_and_starts_nothing(editor):
    response = editor.client.post(
        reverse("training:train", args=["mlp"]), {"with_options": "", "mlp-epochs": "0"}
    )
    assert "greater than or equal to 1" in response.text
    assert not trainings().exists()


def test_training_starts_after_the_number_of_approvals_that_an_admin_set(store, admin, editor, run_jobs):
    store(*CORPUS)
    make_live("linear", classifier="svm")
    admin.client.post(reverse("training:schedule"), {"retrain_after": 2})
    counts = []
    for document in store(*(row(number, chain="") for number in (150, 153, 156, 159))):
        approve(document, editor)
        run_jobs()
        counts.append(trainings().count())
    assert counts == [0, 1, 1, 2]
    assert trainings().last().arguments == {"method": "linear", "options": {"classifier": "svm"}}


def test_with_a_schedule_of_zero_training_starts_only_on_request(store, admin):
    admin.client.post(reverse("training:schedule"), {"retrain_after": 0})
    approve(*store(row(0)), admin)
    assert not trainings().exists()


@pytest.mark.parametrize(
    ("who", "method", "url"),
    [
        ("reader", "get", PAGE),
        ("reader", "get", PAGE + "evaluation/"),
        ("reader", "post", PAGE + "evaluation/run/"),
        ("reader", "post", PAGE + "train/rules/"),
        ("editor", "post", PAGE + "schedule/"),
        ("editor", "post", PAGE + "starter/activate/"),
        ("editor", "post", PAGE + "versions/1/activate/"),
    ],
)
def test_readers_cannot_train_and_editors_cannot_switch_or_schedule(request, who, method, url):
    response = getattr(request.getfixturevalue(who).client, method)(url, {"retrain_after": 1})
    assert response.status_code == 403
    assert (TrainingConfig.current().retrain_after, Job.objects.count()) == (25, 0)


def test_a_restricted_collection_is_in_no_count_or_score_of_an_outsider(store, editor, outsider, restricted):
    store(*CORPUS, into=restricted)
    store(row(REST[20]), row(HELD[10]), into=Collection.objects.create(name="Offen"))
    make_live("linear")
    for user, documents, tested in ((editor, 18, 5), (outsider, 2, 1)):
        context = user.client.get(PAGE).context
        [report] = context["reports"]
        assert (context["document_counts"].gold, report.gold, report.comparison.decisions) == (
            documents,
            documents,
            tested,
        )


def test_how_a_run_ended_is_no_longer_told_once_another_model_is_live(store, admin, run_jobs):
    store(*CORPUS)
    admin.client.post(reverse("training:train", args=["ranker"]))
    run_jobs()
    told = f"{live_model().name} is live"
    assert told in admin.client.get(PAGE).text
    assert told not in admin.client.post(reverse("training:activate-starter"), follow=True).text


def test_the_page_draws_the_learning_curve_and_gives_edits_by_court(store, editor):
    store(*CORPUS)
    make_live("linear")
    store(*(row(number) for number in REST[12:30]))
    make_live("linear")
    page = editor.client.get(PAGE).context
    assert [(point.chains, point.decisions, point.edits) for point in page["curve"]] == [
        (16, 4, 0),
        (34, 4, 0),
    ]
    assert [size for _, size in page["curve_chart"].sizes] == [0, 16, 34]
    assert [group["own"] and group["own"].edits for group in page["groups"]] == [0, None]

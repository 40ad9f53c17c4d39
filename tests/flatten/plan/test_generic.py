"""GenericRelation and django-taggit."""

from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db import connection
from django.db.models import (
    BooleanField,
    Count,
    Exists,
    IntegerField,
    OuterRef,
    Q,
    Subquery,
    Sum,
    TextField,
)
from taggit.models import Tag

from flatten.capture import installed
from flatten.checks import check_model
from flatten.drain.run import Run
from flatten.plan.compiled import Plan
from flatten.plan.registry import plan_for
from flatten.sql.quoting import array
from flatten.testing import drain
from tests.blog.models import Blog, Diary, Essay, NumberRemark, Page, Photo, Post, TextRemark
from tests.flatten.tables import execute, settle_constraints, values

RELATIONS = [(model, name) for model in (Post, Photo, Page) for name in ("remarks", "notes")]
TAGS = [(Post, "tags"), (Post, "topics"), (Post, "labels"), (Photo, "tags"), (Page, "tags")]
BAD_IDS = [
    "",
    "abc",
    "07",
    " 7",
    "7.0",
    "7\n",
    "-0",
    "٧",
    "9" * 19,
    "9" * 40,
    "{a,b}",
    "NULL",
    None,
]


@pytest.fixture(autouse=True)
def blog(db):
    ContentType.objects.clear_cache()
    with connection.schema_editor() as editor:
        for model in apps.get_app_config("blog").get_models():
            editor.create_model(model)
            kind(model)
    yield
    ContentType.objects.clear_cache()


def kind(model):
    return ContentType.objects.get_for_model(model)


def two(model):
    keys = (uuid4(), uuid4()) if model is Photo else ("7", "8") if model is Page else (7, 8)
    return [model.objects.create(pk=key, title=name) for key, name in zip(keys, "ab", strict=True)]


def refreshed(flat):
    """How many rows the pending changes lead to."""
    run = Run([plan_for(flat)]).drain()
    assert (run.errors, run.failed) == ({}, 0)
    return run.rows


@pytest.mark.parametrize(("model", "name"), RELATIONS)
def test_a_generic_relation_is_followed(tables, model, name):
    a, b = two(model)
    flat = tables.create(
        model,
        count=(Count(name), IntegerField()),
        stars=(ArrayAgg(f"{name}__stars", default=[]), ArrayField(IntegerField())),
    )
    assert check_model(flat) == []
    drain()
    first, second = (getattr(a, name).create(stars=stars) for stars in (5, 3))
    rows = type(first).objects
    rows.create(kind=kind(Blog), ref=b.pk)
    assert values(flat, "count", "stars") == {a.pk: (2, [5, 3]), b.pk: (0, [])}
    rows.filter(pk=first.pk).update(ref=b.pk)
    assert values(flat, "stars") == {a.pk: [3], b.pk: [5]}
    rows.filter(pk=second.pk).update(kind=kind(Blog))
    assert values(flat, "stars") == {a.pk: [], b.pk: [5]}
    first.delete()
    assert values(flat, "count") == {a.pk: 0, b.pk: 0}


@pytest.mark.parametrize(("model", "name"), RELATIONS)
def test_it_is_followed_backwards(tables, model, name):
    a, _ = two(model)
    own = getattr(a, name).create()
    other = type(own).objects.create(kind=kind(Blog), ref=a.pk)
    flat = tables.create(type(own), title=(f"{model._meta.model_name}__title", TextField()))
    assert check_model(flat) == []
    assert values(flat, "title") == {own.pk: "a", other.pk: None}
    model.objects.update(title="new")
    assert values(flat, "title") == {own.pk: "new", other.pk: None}


@pytest.mark.parametrize(("model", "name"), TAGS)
def test_tags_are_followed_in_columns_and_in_where(tables, model, name):
    a, b = two(model)
    flat = tables.create(
        model,
        Q(**{f"{name}__name__in": ["red", "blue"]}),
        names=(ArrayAgg(f"{name}__name", order_by=f"{name}__name"), ArrayField(TextField())),
        count=(Count(name), IntegerField()),
    )
    unless = tables.create(model, ~Q(**{f"{name}__name": "red"}), model="Unless")
    assert check_model(flat) == check_model(unless) == []
    drain()
    getattr(a, name).add("red", "blue")
    getattr(b, name).add("green")
    assert values(flat, "names", "count") == {a.pk: (["blue", "red"], 2)}
    assert list(values(unless)) == [b.pk]
    Tag.objects.filter(name="red").update(name="pink")
    Tag.objects.filter(name="green").update(name="red")
    assert values(flat, "names") == {a.pk: ["blue", "pink"], b.pk: ["red"]}
    assert list(values(unless)) == [a.pk]
    getattr(b, name).clear()
    assert (list(values(flat)), set(values(unless))) == ([a.pk], {a.pk, b.pk})


@pytest.mark.parametrize(("model", "name"), TAGS)
def test_tags_make_groups(tables, model, name):
    a, b = two(model)
    flat = tables.grouped(
        model,
        tag=(f"{name}__name", TextField()),
        rows=(Count("pk"), IntegerField()),
        stars=(Sum("notes__stars"), IntegerField()),
    )
    drain()
    getattr(a, name).add("red", "blue")
    for stars in (2, 2):
        a.notes.create(stars=stars)
    found = values(flat, "tag", "rows", "stars").values()
    assert set(found) == {("red", 1, 4), ("blue", 1, 4), (None, 1, None)}
    getattr(b, name).add("red")
    Tag.objects.filter(name="blue").update(name="navy")
    assert set(values(flat, "tag", "rows").values()) == {("red", 2), ("navy", 1)}


def test_a_tag_counts_its_posts_and_their_child_models(tables):
    flat = tables.create(Tag, posts=(ArrayAgg("post__title"), ArrayField(TextField())))
    drain()
    Post.objects.create(title="post").tags.add("red")
    Essay.objects.create(title="essay").tags.add("red")
    assert list(values(flat, "posts").values()) == [["post", "essay"]]
    Essay.objects.update(title="new")
    assert list(values(flat, "posts").values()) == [["post", "new"]]


def test_a_child_model_has_its_own_remarks_and_its_parents_tags(tables):
    essay = Essay.objects.create()
    flat = tables.create(
        Essay, notes=(Count("notes"), IntegerField()), tags=(Count("tags"), IntegerField())
    )
    drain()
    essay.notes.create()
    essay.post_ptr.notes.create()
    essay.tags.add("red")
    assert values(flat, "notes", "tags") == {essay.pk: (1, 1)}


def blog_columns():
    def posts():
        return Post.objects.filter(blog=OuterRef("pk"))

    def notes():
        return TextRemark.objects.filter(post__blog=OuterRef("pk")).order_by("-stars")

    return {
        "stars": (Sum("posts__notes__stars"), IntegerField()),
        "red": (Count("posts", filter=Q(posts__topics__name="red")), IntegerField()),
        "tagged": (lambda: Exists(posts().filter(topics__name="red")), BooleanField()),
        "untagged": (lambda: Exists(posts().exclude(topics__name="red")), BooleanField()),
        "unnoted": (lambda: Exists(posts().exclude(notes__stars=5)), BooleanField()),
        "best": (lambda: Subquery(notes().values("stars")[:1]), IntegerField()),
    }


def test_they_work_further_along_a_path_and_in_subqueries(tables):
    blog, other = Blog.objects.create(), Blog.objects.create()
    post, columns = blog.posts.create(), blog_columns()
    tables_of_one = [tables.create(Blog, model=n.title(), **{n: c}) for n, c in columns.items()]

    def found():
        return [
            values(flat, name)[blog.pk] for flat, name in zip(tables_of_one, columns, strict=True)
        ]

    assert found() == [None, 0, False, True, True, None]
    post.topics.add("red")
    post.notes.create(stars=5)
    TextRemark.objects.create(kind=kind(Post), ref="junk", stars=9)
    assert found() == [5, 1, True, False, False, 5]
    other.posts.add(post)
    assert found() == [None, 0, False, False, False, None]


@pytest.mark.parametrize("model", [Post, Photo])
def test_an_id_that_does_not_parse_names_no_row(tables, model):
    a, b = two(model)
    flat = tables.create(model, count=(Count("notes"), IntegerField()))
    name = f"{model._meta.model_name}__title"
    backwards = tables.create(TextRemark, model="Backwards", title=(name, TextField()))
    drain()
    TextRemark.objects.bulk_create(TextRemark(kind=kind(model), ref=ref) for ref in BAD_IDS)
    a.notes.create()
    assert dict(flat.objects.fresh().values_list("pk", "count")) == {a.pk: 1, b.pk: 0}
    assert refreshed(flat) == 1
    assert list(filter(None, values(backwards, "title").values())) == ["a"]


def test_rows_of_other_models_and_their_content_types_refresh_nothing(tables):
    a, _ = two(Post)
    flat = tables.create(Post, count=(Count("remarks"), IntegerField()))
    drain()
    Page.objects.create(pk=str(a.pk)).remarks.create()
    ContentType.objects.create(app_label="news", model="post")
    assert refreshed(flat) == 0


def test_a_definition_needs_no_query_and_no_content_type(tables, django_assert_num_queries):
    flat = tables.create(Blog, ~Q(posts__tags__name="red"), **blog_columns())
    ContentType.objects.filter(app_label="blog").delete()
    ContentType.objects.clear_cache()
    with django_assert_num_queries(0):
        plan = Plan(flat)
        installed.definition(plan)
        assert check_model(flat) == []
    assert installed.is_current(plan)


def test_content_types_may_come_late_change_their_ids_and_go(tables):
    kind(Post).delete()
    ContentType.objects.clear_cache()
    post = Post.objects.create()
    flat = tables.create(Post, count=(Count("remarks"), IntegerField()))
    assert values(flat, "count") == {post.pk: 0}
    post.remarks.create()
    assert values(flat, "count") == {post.pk: 1}
    ContentType.objects.filter(pk=kind(Post).pk).update(id=9999)
    NumberRemark.objects.update(kind=9999)
    assert values(flat, "count") == {post.pk: 1}
    for name, count in [("renamed", 0), ("post", 1)]:
        ContentType.objects.filter(pk=9999).update(model=name)
        assert values(flat, "count") == {post.pk: count}
    ContentType.objects.filter(pk=9999).delete()
    assert values(flat, "count") == {post.pk: 0}


@pytest.mark.parametrize("model", [Post, Photo])
def test_look_ups_use_the_index_on_the_object_id(tables, model):
    a, _ = two(model)
    rows = (TextRemark(kind=kind(model), ref=str(n)) for n in range(100, 2100))
    TextRemark.objects.bulk_create(rows)
    settle_constraints()
    execute("ANALYZE blog_textremark")
    forwards = plan_for(tables.declare(model, count=(Count("notes"), IntegerField())))
    title = (f"{model._meta.model_name}__title", TextField())
    backwards = plan_for(tables.declare(TextRemark, model="Backwards", title=title))
    [capture] = backwards.captures[model._meta.db_table]
    for query in (
        f"SELECT * FROM ({forwards.rows}) AS rows WHERE k0 = '{a.pk}'",
        capture.route.expansion(array([str(a.pk)])),
    ):
        lines = [line for (line,) in execute(f"EXPLAIN {query}")]
        assert any("Index Cond" in line and "(ref)" in line for line in lines), lines


def test_a_key_that_no_object_id_can_be_matched_with_is_refused(tables):
    [message] = check_model(tables.declare(Diary, count=(Count("notes"), IntegerField())))
    assert (message.id, "'count'" in message.msg) == ("flatten.E017", True)


@pytest.mark.parametrize("name", ["tags", "remarks"])
def test_without_an_aggregate_it_is_refused_by_name(tables, name):
    [message] = check_model(tables.declare(Post, one=(f"{name}__id", IntegerField())))
    assert (message.id, f"'{name}'" in message.msg) == ("flatten.E014", True)

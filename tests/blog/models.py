from uuid import uuid4

from django.contrib.contenttypes.fields import GenericForeignKey, GenericRelation
from django.contrib.contenttypes.models import ContentType
from django.db import models
from taggit.managers import TaggableManager
from taggit.models import CommonGenericTaggedItemBase, GenericUUIDTaggedItemBase, TaggedItemBase


class Remark(models.Model):
    kind = models.ForeignKey(ContentType, models.CASCADE, related_name="+")
    about = GenericForeignKey("kind", "ref")
    stars = models.IntegerField(default=1)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["kind", "ref"])]


class NumberRemark(Remark):
    ref = models.PositiveIntegerField()


class UuidRemark(Remark):
    ref = models.UUIDField()


class TextRemark(Remark):
    ref = models.CharField(max_length=64, null=True)


class UuidTagging(GenericUUIDTaggedItemBase, TaggedItemBase):
    pass


class TextTagging(CommonGenericTaggedItemBase, TaggedItemBase):
    object_id = models.TextField(db_index=True)


class DirectTagging(TaggedItemBase):
    content_object = models.ForeignKey("Post", models.CASCADE)


class Blog(models.Model):
    pass


class Post(models.Model):
    blog = models.ForeignKey(Blog, models.CASCADE, null=True, related_name="posts")
    title = models.TextField(default="")
    remarks = GenericRelation(NumberRemark, "ref", "kind", related_query_name="post")
    notes = GenericRelation(TextRemark, "ref", "kind", related_query_name="post")
    tags = TaggableManager()
    topics = TaggableManager(through=TextTagging, related_name="topic_posts")
    labels = TaggableManager(through=DirectTagging, related_name="labelled_posts")


class Essay(Post):
    pass


class Photo(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    title = models.TextField(default="")
    remarks = GenericRelation(UuidRemark, "ref", "kind", related_query_name="photo")
    notes = GenericRelation(TextRemark, "ref", "kind", related_query_name="photo")
    tags = TaggableManager(through=UuidTagging)


class Page(models.Model):
    id = models.TextField(primary_key=True, default="7")
    title = models.TextField(default="")
    remarks = GenericRelation(NumberRemark, "ref", "kind", related_query_name="page")
    notes = GenericRelation(TextRemark, "ref", "kind", related_query_name="page")
    tags = TaggableManager(through=TextTagging)


class Diary(models.Model):
    day = models.DateField(primary_key=True)
    notes = GenericRelation(TextRemark, "ref", "kind")

import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Armory",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("name", models.CharField(max_length=200)),
                ("built_in", models.BooleanField(default=False)),
                ("house_values", models.JSONField(default=dict)),
                (
                    "share_token",
                    models.CharField(blank=True, max_length=50, null=True, unique=True),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        help_text="Null if it is built in, or was deleted while in use.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="armories",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "armories",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("kind", models.CharField(max_length=50)),
                ("name", models.CharField(max_length=200)),
                ("price", models.DecimalField(decimal_places=4, max_digits=18)),
                ("profile", models.JSONField()),
                ("description", models.TextField(blank=True)),
                ("published", models.BooleanField(default=False)),
                ("retired", models.BooleanField(default=False)),
                (
                    "armory",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="armory.armory",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["position", "name"],
            },
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        db_index=True, help_text="Such as campaign:ID.", max_length=100
                    ),
                ),
                (
                    "armory",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grants",
                        to="armory.armory",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                (
                    "armory",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upload",
                        to="armory.armory",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="armory",
            constraint=models.UniqueConstraint(
                condition=models.Q(("built_in", True)),
                fields=("game",),
                name="one_built_in_armory_a_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("armory", "kind", "name"), name="entry_names_differ"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("price__gte", 0)), name="price_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="grant",
            constraint=models.UniqueConstraint(
                fields=("armory", "player", "reason"), name="granted_once"
            ),
        ),
    ]

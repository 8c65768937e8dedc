import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Battle, Force
from common.models import PublicModel
from rulesets.core.army import LONGEST_NAME

LONGEST_KEY = 64


class Game(PublicModel):
    """A game at a real table: a campaign's battle, or a one-off."""

    ruleset = models.CharField(max_length=100)
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True, related_name="+")
    join_key = models.UUIDField(default=uuid.uuid4, unique=True)
    turn = models.PositiveIntegerField(default=1)
    seating = models.PositiveIntegerField(default=0, help_text="Counts comings and goings.")
    tap_count = models.PositiveIntegerField(default=0)
    over = models.BooleanField(default=False, help_text="Every player has ended it.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return " v ".join(seat.name for seat in self.seats.all())


class Seat(PublicModel):
    """An army in a game. While it has no player, the others keep its score."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="table_seats"
    )
    force = models.ForeignKey(Force, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    army = models.TextField(help_text="A snapshot, in the format of an army file.")
    values = models.JSONField(
        default=dict, help_text="By holder and track, where they have changed."
    )
    places = models.JSONField(default=dict, help_text="Where its units are. Some are secret.")
    revision = models.PositiveIntegerField(
        default=0, help_text="Counts the changes that its player may know of."
    )
    finished = models.BooleanField(default=False)
    winner = models.UUIDField(null=True, help_text="The seat that its player says won.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_seat_in_a_position")
        ]

    def __str__(self) -> str:
        return self.name


class Kind(models.TextChoices):
    ADD = "add"
    SET = "set"
    TAKE_OUT = "take_out"
    TURN = "turn"
    UNDO = "undo"
    RULING = "ruling", "Made by a helper or the referee"
    VOID = "void", "Refused, or overtaken by another"


class Tap(models.Model):
    """Something that a player did. Its key is kept so that it is never applied twice."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="taps")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=LONGEST_KEY)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    turn = models.PositiveIntegerField()
    text = models.TextField()
    changes = models.JSONField(default=list, help_text="Each a holder, track, before and after.")
    move = models.JSONField(null=True, help_text="A unit, and its place before and after.")
    victim = models.UUIDField(null=True)
    killer = models.UUIDField(null=True)
    secret = models.BooleanField(default=False, help_text="It concerns a hidden unit.")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="taps_are_in_order"),
            models.UniqueConstraint(fields=["game", "player", "key"], name="a_tap_is_applied_once"),
        ]

    def __str__(self) -> str:
        return self.text


class Step(models.Model):
    """A line of a unit's route, which the other players see once the game is over."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="steps")
    unit = models.UUIDField()
    turn = models.PositiveIntegerField()
    x = models.FloatField()
    y = models.FloatField()
    hidden = models.BooleanField()
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

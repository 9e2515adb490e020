"""What a player may be called. Only ASCII: it suits URLs, and every database folds its case alike."""

from django.core.validators import RegexValidator

MAX_LENGTH = 20
RULE = f"A name has 2 to {MAX_LENGTH} letters (A to Z), digits, - or _, starting with a letter or digit."
VALIDATORS = [RegexValidator(rf"\A[A-Za-z0-9][A-Za-z0-9_-]{{1,{MAX_LENGTH - 1}}}\Z", RULE)]

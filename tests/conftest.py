import os

from hypothesis import HealthCheck, settings

# Seeded and quick by default; GROVE_TEST_EXAMPLES=5000 searches at random, for longer.
EXAMPLES = os.environ.get("GROVE_TEST_EXAMPLES")
settings.register_profile(
    "grove",
    max_examples=int(EXAMPLES or 40),
    derandomize=not EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("grove")

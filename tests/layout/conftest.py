import pytest
from layout_support import Boxes


@pytest.fixture
def box():
    return Boxes()

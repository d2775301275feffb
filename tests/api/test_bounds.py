import pytest
from pydantic import Field, ValidationError, create_model

from dealordice.validation.errors import invalid_request
from tests.support.playing import DEAL


@pytest.mark.parametrize("bound", ["gt", "lt"])
def test_a_bound_that_is_itself_refused_is_out_of_range(bound):
    with pytest.raises(ValidationError) as caught:
        create_model("Options", share=(float, Field(**{bound: 1})))(share=1)
    assert invalid_request(caught.value.errors()).extra["errors"][0]["code"] == "out_of_range"


def test_a_negative_fraction_is_out_of_range(http):
    body = {"banker": "fraction", "banker_options": {"fractions": [-1]}}
    [fault] = http.post(f"{DEAL}/games", json=body).json()["errors"]
    assert (fault["pointer"], fault["code"]) == ("/banker_options/fractions/0", "out_of_range")

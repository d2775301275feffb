import pytest
from pydantic import Field, ValidationError, create_model

from dealordice.validation.errors import invalid_request


@pytest.mark.parametrize("bound", ["gt", "lt"])
def test_a_bound_that_is_itself_refused_is_out_of_range(bound):
    with pytest.raises(ValidationError) as caught:
        create_model("Options", share=(float, Field(**{bound: 1})))(share=1)
    assert invalid_request(caught.value.errors()).extra["errors"][0]["code"] == "out_of_range"

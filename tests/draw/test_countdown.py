import pytest

from bitlab.draw.census import by_target


def test_the_chart_has_every_target_and_names_the_hardest():
    percentages = [90.0] * 899
    percentages[500 - 101] = 40.0
    chart = by_target(percentages)
    others, primes = chart.figure.axes[0].lines
    assert (len(others.get_xdata()), len(primes.get_xdata())) == (756, 143)
    assert "hardest is 500, at 40%" in chart.alt
    with pytest.raises(ValueError, match="give 899 percentages"):
        by_target([1.0] * 1000)

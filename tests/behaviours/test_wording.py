from behaviours.assets.wording import counted, first_few, listed, shortened, titled


def test_only_one_of_a_thing_is_singular():
    assert [counted(count, "hit") for count in (0, 1, 1200)] == ["0 hits", "1 hit", "1,200 hits"]


def test_a_list_ends_with_and_or_with_how_many_are_left():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (first_few([1, 2], 2), first_few(range(1002), 2)) == ("1, 2", "0, 1 and 1,000 more")


def test_a_shortened_text_is_never_longer_than_its_limit():
    assert (shortened("guard", 5), shortened("guards", 5)) == ("guard", "guar…")


def test_a_title_keeps_the_capitals_of_the_name():
    assert (titled("town_gate"), titled("EMP_mine"), titled("")) == ("Town gate", "EMP mine", "")

import pytest

from tfs2s.document.numerals import spelled_values
from tfs2s.vocabulary.special_ids import SLOTS

A, B = SLOTS[:2]


@pytest.mark.parametrize(
    ("pair", "source", "output"),
    [
        ("en-de", "Pi is 3.14 and not 1,000.", "Pi ist 3.14, nicht 1,000."),
        ("en-de", "It has 3 million.", "Es hat 3 Millionen."),
        ("de-en", "Es sind zwanzig.", "There are 20."),
        ("en-zh", "It is 600 million.", "是6亿。"),
        ("en-zh", "Come on May 3rd, 2019.", "2019年5月3日来。"),
        ("en-zh", "Come in August at seven thirty.", "8月7点30分来。"),
        ("en-zh", "It costs twenty-five thousand.", "要2.5万。"),
        ("en-zh", "He came 2nd.", "他得了第2名。"),
        ("en-zh", "It is 5 kilometres.", "有5千米。"),
        ("en-zh", "It is 90 percent.", "是90%。"),
        ("en-zh", "It is 3 to 5 million.", "是300万到500万。"),
        ("zh-en", "有3-5万人。", "There are 30,000-50,000."),
        ("zh-en", "在3点-5点。", "From 3 to 5."),
        ("zh-en", "我2月去。", "I go in February."),
        ("zh-en", "成本2900万。", "It cost 29 million."),
        ("zh-en", "成本2900万。", "It cost 29,000,000."),
        ("zh-en", "8点半或9点来。", "Come at 8:30 or 9:00."),
        ("zh-en", "我花了5美元。", "I spent $5."),
        ("zh-en", "我一九八八年出生。", "I was born in 1988."),
        ("zh-en", "我有１２本书。", "I have 12 books."),
    ],
)
def test_right_numbers_need_no_second_try(fake, pair, source, output):
    model = fake(lambda _: output, pair)
    result = model(source)
    assert (result.text, result.flags, len(model.rounds)) == (output, (), 1)


@pytest.mark.parametrize(
    ("pair", "written", "wrong", "right"),
    [
        ("en-de", "25", "52", "25"),
        ("en-de", "25", "250", "25"),
        ("en-de", "14", "3.14", "14"),
        ("en-de", "1,000", "1,00", "1,000"),
        ("en-de", "-5", "5", "-5"),
        ("en-de", "20%", "20", "20%"),
        ("en-de", "€9.99", "$9.99", "€9.99"),
        ("en-de", "30", "6:30", "30"),
        ("en-de", "5", "-5", "5"),
        ("en-de", "5", "5%", "5"),
        ("en-zh", "600", "600万", "600"),
        ("en-zh", "600 million", "600万", "6亿"),
        ("en-zh", "$1.25 billion", "$1.25亿", "$12.5亿"),
        ("en-zh", "May 3", "3月5日", "5月3日"),
        ("en-zh", "the 31st of May in 1940", "1940年31月", "1940年5月31日"),
        ("en-zh", "11 p.m", "1点", "晚上11点"),
        ("zh-en", "80年代", "80 years", "80s"),
        ("zh-en", "2900万", "2900 million", "29 million"),
        ("zh-en", "2900万", "2900", "29 million"),
        ("zh-en", "2900万", "29 million ten thousand", "29 million"),
        ("zh-en", "1.5万", "1.5 million", "15,000"),
        ("zh-en", "3万5", "35", "35,000"),
        ("zh-en", "1亿2000万", "120", "120 million"),
        ("zh-en", "打8折", "80% off", "20% off"),
        ("zh-en", "2月", "March", "February"),
        ("zh-en", "2019年5月3日", "March 5, 2019", "May 3, 2019"),
        ("zh-en", "8点半", "8:00", "8:30"),
        ("zh-en", "３．１４", "314", "3.14"),
    ],
)
def test_a_wrong_number_goes_through_a_slot(fake, pair, written, wrong, right):
    model = fake(lambda source: f"ok {A if A in source else wrong}", pair)
    result = model(f"这是{written}。" if pair == "zh-en" else f"It is {written}.")
    assert (result.text, result.flags) == (f"ok {right}", ())


def test_a_scale_that_is_added_to_a_slot_is_a_wrong_number(fake):
    model = fake({"It is 60.": "是6。", f"It is {A}.": [f"是{A}万。", f"是{A}。"]}, "en-zh")
    assert model("It is 60.").text == "是60。"


def test_at_last_the_right_number_replaces_the_wrong_one(fake):
    result = fake(lambda _: "Er ist 52 Jahre alt.")("He is 25.")
    assert (result.text, result.flags) == ("Er ist 25 Jahre alt.", ("span_lost",))


def test_an_invented_number_is_avoided_or_removed(fake):
    assert fake(lambda _: ["Er ist 80.", "Er ist alt."])("He is old.").text == "Er ist alt."
    result = fake(lambda _: "Er ist 80 alt.")("He is old.")
    assert (result.text, result.flags) == ("Er ist alt.", ("invented",))


def test_a_number_must_come_out_as_often_as_it_went_in(fake):
    assert fake(lambda _: "Addiere 3.")("Add 3 to 3.").text == "Addiere 3 3."


def test_more_numbers_than_slots(fake):
    numbers = [str(number) for number in range(11, 23)]
    result = fake(lambda _: "Nimm.")(f"Take {', '.join(numbers)}.")
    assert [word.strip(".,") for word in result.text.split() if word[0].isdigit()] == numbers


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("two hundred and five", 205),
        ("the twenty-first", 21),
        ("nineteen eighty-four", 1984),
        ("the sixties", 60),
        ("three million two hundred thousand", 3_200_000),
        ("十五", 15),
        ("三百零五", 305),
        ("两千九百万", 29_000_000),
    ],
)
def test_numbers_in_words(text, value):
    assert value in spelled_values(text)
    assert value + 1 not in spelled_values(text)

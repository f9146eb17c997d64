from tests.simulator.nlu.wordings import stored, wordings


@wordings("""
4 out of 5 = 4 | 4/5 = 4 | four stars out of five = 4 | four out of five = 4 | I'd say 3 / 5 = 3 | 4.5/5 = 4.5
5 out of 5 = 5 | out of 5 I'd give it a 2 = 2 | on a scale of 1 to 5, 3 = 3 | 4 of 5 = 4 | a solid 4 = 4
one out of five = 1 | 4 out of a possible 5 = 4 | from 1 to 5? 4 = 4 | 3 on a 5 point scale = 3
8 out of 10 = - | 4 out of 10 = - | 4/10 = - | 10/10 = - | 3 or 4 = - | 2, I waited 3 hours = 2
not a 5, more like a 3 = 3 | 满分5分给4分 = 4 | 五分给四分 = 4 | 4分，满分5分 = 4 | 5分制的话3分 = 3
满分10分给4分 = - | 十分的话打八分 = - | 四颗星 = 4 | 给5分满分 = 5 | 1到5分的话我给2分 = 2
""")
def test_a_mark_is_read_on_the_scale_that_was_asked_for(answer, text, value):
    variable = "{type: number, min: 1, max: 5, prompt: 'How would you rate us, from 1 to 5?'}"
    assert stored(answer(variable, text)) == value


@wordings("4/5 = 4 | 4 out of 10 = -")
def test_the_scale_may_stand_in_the_question_alone(answer, text, value):
    assert stored(answer("{type: number, prompt: 'How did we do, from 1 to 5?'}", text)) == value


@wordings("4/5 = 4 | 4 out of 5 = 4 | 4 out of 10 = -")
def test_marks_may_be_options(answer, text, value):
    assert stored(answer("{label: Rating, options: [1, 2, 3, 4, 5]}", text)) == value


def test_a_count_may_be_out_of_any_number(answer):
    assert answer("{type: number, max: 10, prompt: 'How many were broken?'}", "2 out of 3") == 2

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.accuracy.intents import predict
from chat.agents import agents as registered
from chat.intents import Command, Triggers, read_command, read_yes_no, requested_agents

FOLDER = Path(__file__).parents[2] / "benchmarks" / "cases"
CASES = [json.loads(line) for line in (FOLDER / "intents.jsonl").read_text(encoding="utf-8").splitlines()]
TRIGGERS = {agent.id: agent.triggers for agent in registered.values()}
seeded = settings(derandomize=True, max_examples=60, deadline=None)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_labelled_case_is_understood(case):
    assert predict(case, FOLDER) == {"got": case["expect"]}


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("help", Command.HELP),
        ("what's my status?", Command.STATUS),
        ("cancle", Command.CANCEL),
        ("I don't want to continue, stop it", Command.CANCEL),
        ("can we start over", Command.RESTART),
        ("Start Over", Command.RESTART),
        ("Cancel It", Command.CANCEL),
        ("Talk To Someone", Command.HUMAN),
        ("hi, status", Command.STATUS),
        ("रद्द करो", Command.CANCEL),
        ("STOP", Command.STOP),
        ("cancel the research", Command.STOP),
        ("I want to talk to someone about pricing", Command.HUMAN),
    ],
)
@pytest.mark.parametrize("answering", [True, False])
def test_an_unmistakable_command_counts_at_any_step(text, command, answering):
    assert read_command(text, answering=answering) is command


@pytest.mark.parametrize(
    "text",
    [
        "Help Harbour",
        "Status Labs",
        "One Stop",
        "Humna",
        "Human Capital Partners",
        "Verify Owl Solutions",
        "Background Hum Studios",
        "help@acme.com",
        "customer support",
        "we help farmers sell online",
        "we do background checks for banks",
        "payroll, background checks, staffing",
        "our background is in logistics",
        "My company is Acme",
        "remove the status line",
        "forget it",
        "Business Profile Ltd",
        "business profile ltd",
        "Background Check Company",
        "Hi Status",
        "I don't need help",
    ],
)
def test_an_answer_is_neither_a_command_nor_a_request_for_an_agent(text):
    assert read_command(text, answering=True) is None
    assert requested_agents(text, TRIGGERS, answering=True) == []


@pytest.mark.parametrize(
    "text",
    [
        "cancel nahi karna",
        "help nahi chahiye",
        "I don't want it to stop",
        "what happens if I cancel?",
        "cancel that upload",
        "cancel... no wait",
        "I hit cancel by mistake",
        "forget it, I found the button",
        "stop, that was the wrong file",
        "I quit my last job in March",
        "cancel my dentist appointment",
        "I don't want to spoil this check",
        "changed my mind, let's do the check",
    ],
)
def test_speaking_of_ending_does_not_end_the_journey(text):
    assert read_command(text, answering=False) not in (Command.CANCEL, Command.STOP)


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("I need a background check", "bgv"),
        ("switch to verification", "bgv"),
        ("BGV", "bgv"),
        ("mujhe bgv karwana hai", "bgv"),
        ("set up my company", "onboarding"),
    ],
)
@pytest.mark.parametrize("answering", [True, False])
def test_an_explicit_request_for_an_agent_counts_at_any_step(text, agent, answering):
    assert requested_agents(text, TRIGGERS, answering=answering) == [agent]
    assert read_command(text, answering=answering) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("should I scan both sides or only the front?", Command.HELP),
        ("has my old employer replied yet?", Command.STATUS),
        ("changed my mind, I'm not doing this check", Command.CANCEL),
        ("I have decided not to go ahead", Command.CANCEL),
        ("I'd like somebody from your staff to ring me", Command.HUMAN),
    ],
)
def test_a_loosely_worded_command_counts_when_no_question_is_open(text, command):
    assert read_command(text, answering=False) is command


@pytest.mark.parametrize(
    "text", ["yes", "482913", "resend code", "type it in manually", "change my surname", "our office is in Agra", ""]
)
def test_what_is_meant_for_the_agent_is_not_guessed_to_be_a_command(text):
    assert read_command(text, answering=False) is None


@pytest.mark.parametrize(
    ("text", "agents"),
    [
        ("I own a nursery and want it on your platform", ["onboarding"]),
        ("bgv later, first my company profile", ["onboarding"]),
        ("my new employer wants me vetted", ["bgv"]),
        ("bckgrnd chk", ["bgv"]),
        ("can you check the football score", []),
        ("", []),
    ],
)
def test_an_opening_message_need_not_name_its_agent(text, agents):
    assert requested_agents(text, TRIGGERS, answering=False) == agents


@pytest.mark.parametrize(
    ("stage", "text", "label"),
    [("review", "cancel", "reject"), ("review", "undo", "change"), ("bgv", "I no longer consent", "cancel")],
)
def test_the_benchmark_tries_the_readers_in_the_products_order(stage, text, label):
    assert predict({"stage": stage, "text": text}, FOLDER) == {"got": label}


def test_a_hint_starts_a_journey_but_does_not_leave_one():
    assert requested_agents("verify", TRIGGERS, answering=False) == ["bgv"]
    assert requested_agents("verify", TRIGGERS, answering=True) == []


def test_asking_for_both_agents_names_both():
    assert requested_agents("register my company and do a BGV", TRIGGERS, answering=False) == ["onboarding", "bgv"]


def test_a_third_agent_gets_typos_and_negation_from_a_few_phrases():
    triggers = TRIGGERS | {"payroll": Triggers(names="payroll, salary run", actions="pay", subjects="staff, team")}

    assert requested_agents("I need payrol, not a background check", triggers, answering=False) == ["payroll"]
    assert requested_agents("time to pay the team", triggers, answering=False) == ["payroll"]


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        (True, ["yes", "yesss", "yse", "haan ji", "that's right", "yes it is", "no changes", "👍"]),
        (False, ["no", "n", "nahi", "not correct", "absolutely not", "no thanks", "nahi ye galat hai"]),
        (None, ["", "yes but fix the phone", "yes?", "yes no", "not sure", "ok wait", "continue", "Pune"]),
    ],
)
def test_only_a_plain_yes_or_no_is_one(answer, texts):
    assert {text: read_yes_no(text) for text in texts} == dict.fromkeys(texts, answer)


@seeded
@given(
    st.sampled_from(["don't", "do not", "please dont", "never", "I don't want to", "no need to", "I won't"]),
    st.sampled_from(["cancel", "stop", "quit", "abort", "start over"]),
    st.sampled_from(["", "it", "this please", "my verification", "the whole thing"]),
)
def test_a_negated_order_ends_nothing(negation, verb, thing):
    command = read_command(f"{negation} {verb} {thing}", answering=False)

    assert command not in (Command.CANCEL, Command.STOP, Command.RESTART)


@seeded
@given(st.sampled_from(CASES), st.sampled_from([str.upper, str.lower, str.title]), st.sampled_from([" ", "  ", "\t"]))
def test_case_and_spacing_change_nothing(case, recase, space):
    retyped = space + recase(case["text"]).replace(" ", space)

    assert predict(case | {"text": retyped}, FOLDER) == {"got": case["expect"]}


@seeded
@given(st.text(), st.booleans())
def test_any_text_gets_a_reading(text, answering):
    assert read_command(text, answering=answering) in (*Command, None)
    assert set(requested_agents(text, TRIGGERS, answering=answering)) <= set(TRIGGERS)

from collections.abc import Sequence
from statistics import median

from benchmarks.accuracy.cases import read_cases
from benchmarks.waits.tools import Figures, cpu_ms, fresh_server, resident_kb
from chat.understanding.loading import encoder_folder
from tests.live import ROOT, RemotePerson, Server
from tests.onboarding.founders import details_for

ROUNDS = 5


def loose_wording() -> Figures:
    """At the question about the city: its name alone, its name in a sentence, and questions about anything else."""
    folder = encoder_folder()
    assert folder, "The encoder could not be fetched."
    questions = [case["text"] for case in read_cases(ROOT / "benchmarks/cases/questions.jsonl")]
    kinds = {"plain": ["Pune"] * len(questions), "sentence": ["my city is Pune"] * len(questions), "loose": questions}
    with fresh_server(MODELS_DIR=str(folder)) as server:
        rounds = [{kind: mean_cpu_ms(server, texts) for kind, texts in kinds.items()} for _ in range(ROUNDS)]
        return {
            **{f"{kind}_cpu_ms": median(each[kind] for each in rounds) for kind in kinds},
            "loose_over_plain": median(each["loose"] / each["plain"] for each in rounds),
            "memory_mb": resident_kb(server) / 1024,
        }


def mean_cpu_ms(server: Server, texts: Sequence[str]) -> float:
    """Each text has a conversation of its own, so that all meet the same question."""
    known = {name: value for name, value in details_for().items() if name not in ("city", "country")}
    people = [RemotePerson(server, "onboarding", known) for _ in texts]
    before = cpu_ms(server)
    for person, text in zip(people, texts, strict=True):
        person.says(text)
    return (cpu_ms(server) - before) / len(texts)

from tests.live import RemotePerson, Server


def test_the_example_agent_needs_only_to_be_installed(tmp_path):
    with Server(tmp_path, EXTRA_APPS="examples.feedback") as server:
        asha = RemotePerson(server)
        assert asha.button("Give feedback")
        asha.says("I have a suggestion").hears("What could we do better?")
        asha.says("status").hears("Listening", "What could we do better?")
        asha.says("More colours").presses("Rewrite").says("yes").hears("What could we do better?")
        asha.says("Fewer colours").says("send it").hears("Thank you")
        assert (asha.state, asha.details) == ("SENT", {"feedback": "Fewer colours"})
        assert "Give feedback" in asha.request("GET", f"/c/{asha.id}/").text

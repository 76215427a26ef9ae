from tests.bgv.partners.manual import follow_the_manual, set_up_partner


def test_the_manuals_commands_lead_from_a_new_task_to_its_report(server, tmp_path):
    output = follow_the_manual(set_up_partner(server), tmp_path)

    assert '"result":"too_early"' in output
    assert '"finding":"Visited.","checked_by":"Harbour Hiring' in output
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")

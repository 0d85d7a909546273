from keeper.host.sheets.script import spelt


def test_only_letters_are_spelt_out():
    assert spelt("Jo's tea-tin") == "Jo: J, O. s: S. tea: T, E, A. tin: T, I, N."

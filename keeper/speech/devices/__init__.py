"""The speaker and the microphone, each held open by a child process."""

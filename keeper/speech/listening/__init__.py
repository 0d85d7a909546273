"""From the microphone's stream to other people's utterances."""

"""Whisper: its encoder on CTranslate2, its decoder on ONNX Runtime, and our own search between them."""

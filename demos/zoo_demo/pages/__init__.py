"""The demo's tabs. Each function builds one inside the current Gradio context."""

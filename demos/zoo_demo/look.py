"""The theme. Its fonts come with Gradio and the zoo."""

from pathlib import Path

import gradio as gr

STATIC = Path(__file__).with_name("static")

THEME = gr.themes.Base(
    primary_hue="teal",
    secondary_hue="teal",
    neutral_hue="slate",
    radius_size="lg",
    font=[gr.themes.LocalFont("IBM Plex Sans", (400, 700)), "Zoo Chinese", "system-ui", "sans-serif"],
).set(
    body_background_fill="*neutral_50",
    body_text_color_subdued="*neutral_500",
    button_primary_background_fill="*primary_700",
    button_primary_background_fill_hover="*primary_800",
    button_primary_text_color="white",
    button_secondary_background_fill="white",
    button_secondary_background_fill_hover="*neutral_100",
    button_border_width="1px",
    color_accent="*primary_600",
    input_background_fill="white",
    input_border_width="1px",
)

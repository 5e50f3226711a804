"""The browser demo that `zoo demo` starts."""

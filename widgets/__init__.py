"""The look of each standard control, as a component that can be read and copied."""

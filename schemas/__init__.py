"""JSON Schemas, generated from the property declarations."""

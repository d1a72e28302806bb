#include "support/json_writer.h"

static void new_line(struct json_writer *writer)
{
    text_add_char(&writer->text, '\n');
    for (unsigned level = 0; level < writer->depth; level++)
        text_add(&writer->text, "  ");
}

static void begin_value(struct json_writer *writer, const char *key)
{
    if (writer->needs_comma)
        text_add(&writer->text, writer->flat_from ? ", " : ",");
    if (writer->depth && !writer->flat_from)
        new_line(writer);
    if (key) {
        text_add_char(&writer->text, '"');
        text_add(&writer->text, key);
        text_add(&writer->text, "\": ");
    }
    writer->needs_comma = true;
}

void write_open(struct json_writer *writer, const char *key, char bracket, enum layout layout)
{
    begin_value(writer, key);
    text_add_char(&writer->text, bracket);
    writer->needs_comma = false;
    writer->depth++;
    if (layout == LAYOUT_FLAT && !writer->flat_from)
        writer->flat_from = writer->depth;
}

void write_close(struct json_writer *writer, char bracket)
{
    writer->depth--;
    if (writer->needs_comma && !writer->flat_from)
        new_line(writer);
    if (writer->flat_from > writer->depth)
        writer->flat_from = 0;
    text_add_char(&writer->text, bracket);
    if (!writer->depth)
        text_add_char(&writer->text, '\n');
    writer->needs_comma = true;
}

void write_string(struct json_writer *writer, const char *key, const char *value)
{
    if (!value)
        return;
    begin_value(writer, key);
    text_add_char(&writer->text, '"');
    for (const char *at = string_as_utf8(value); *at; at++) {
        if (*at == '"' || *at == '\\')
            text_add_char(&writer->text, '\\');
        if (*at == '\n')
            text_add(&writer->text, "\\n");
        else if ((unsigned char)*at < ' ')
            text_add_format(&writer->text, "\\u%04x", (unsigned)*at);
        else
            text_add_char(&writer->text, *at);
    }
    text_add_char(&writer->text, '"');
}

void write_unsigned(struct json_writer *writer, const char *key, uint64_t value)
{
    begin_value(writer, key);
    text_add_number(&writer->text, value);
}

void write_bool(struct json_writer *writer, const char *key, bool value)
{
    write_raw(writer, key, value ? "true" : "false");
}

void write_raw(struct json_writer *writer, const char *key, const char *json)
{
    begin_value(writer, key);
    text_add(&writer->text, json);
}

#include "support/json.h"

#include "support/arena.h"

#include <iconv.h>

/* Windows marks its UTF-8 and its UTF-16 with a byte order mark. */
static bool decode(struct text *content)
{
    const char *bytes = text_string(content);
    size_t mark = string_mark_length(bytes);
    if (mark) {
        content->bytes += mark;
        content->size -= mark;
    }
    if (!string_has_utf16_mark(bytes))
        return true;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == (iconv_t)-1)
        return false;
    char *from = content->bytes;
    size_t left = content->size, room = 2 * content->size;
    char *to = content->bytes = arena_allocate(room + 1);
    bool converted = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    content->size = (size_t)(to - content->bytes);
    return converted;
}

bool json_file_parse(struct json_file *file, struct text content, struct diagnostics *diagnostics)
{
    if (!decode(&content)) {
        report(diagnostics, file->rule, (struct location){.file = file->path},
               "this %s starts as UTF-16 but is not valid UTF-16; save it as UTF-8", file->what);
        return false;
    }
    const char *text = text_string(&content);
    file->start = (struct text_cursor){
        text, {file->path, 1, 1, 0, string_copy_bytes(text, strcspn(text, "\r\n"))}};
    json_error_t error;
    file->root = json_loadb(text, content.size, JSON_DECODE_ANY | file->flags, &error);
    if (!file->root) {
        struct text_cursor cursor = file->start;
        text_cursor_advance(&cursor, error.position > 0 ? (size_t)error.position - 1 : 0);
        report(diagnostics, file->rule, cursor.where, "this %s is not valid JSON: %s", file->what,
               error.text);
    }
    return file->root;
}

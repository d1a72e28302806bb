/* The most that the generator takes. Each is far above real use; past one, [input-limit]. */
#ifndef SUPPORT_INPUT_LIMITS_H
#define SUPPORT_INPUT_LIMITS_H

enum {
    MAX_SOURCE_BYTES = 16 << 20, /* a source, a caller, a host header or an annotations file */
    MAX_IMAGE_BYTES = 256 << 20, /* an image or a manifest */
    MAX_FATBIN_MEMBERS = 256,
    MAX_KERNELS = 50000, /* in one module */
    MAX_PARAMS = 1024,   /* of one kernel */
    MAX_TYPE_DEPTH = 64, /* structs and arrays inside one another */
    MAX_EXPRESSION_DEPTH = 64,
    MAX_CODE_DEPTH = 2000, /* of the statements and expressions that the audit reads */
    MAX_CALL_DEPTH = 256,  /* of the functions that the emulator translates */
    /* Counting those of nested structs each time, since libclang walks them all for each offset. */
    MAX_RECORD_FIELDS = 10000,
};

#endif

/* The entries of a cubin, which is an ELF file, and what a unit left in it. */
#include "image/image.h"
#include "support/arena.h"

#include <elf.h>
#include <string.h>

enum {
    MARKS_ENTRY = 0x10,  /* in st_other: a kernel, as against a device function */
    MARKS_SHARED = 0x40, /* likewise: shared memory, which is dynamic if nothing defines it */
    MARKS_SPACE = 0xe0,
    /* The type of .nv.info.KERNEL, whose sh_info is the kernel's section. It holds records. */
    SECTION_INFO = SHT_LOPROC,
    FORMAT_WITH_PAYLOAD = 4, /* of `value` bytes */
    ATTRIBUTE_PARAM = 0x17,
    ATTRIBUTE_PARAM_BYTES = 0x19,
    ATTRIBUTE_LARGE_PARAM = 0x45,
    PARAM_SIZE_SHIFT = 18,
    SYMBOL_OF_LINKABLE_OBJECT = STT_LOPROC, /* a variable's type, under nvcc -rdc */
    /* The names of symbols may overlap, as may what they point to, but not without bound. */
    MOST_REREADS = 8,
};

/* These two aren't documented. */
struct record {
    uint8_t format, attribute;
    uint16_t value;
};

struct param_record {
    uint32_t unused;
    uint16_t ordinal, offset;
    uint32_t size_and_flags;
};

static const char damaged[] = "is cut short or damaged";

struct elf {
    const char *path, *bytes;
    size_t size;
    Elf64_Ehdr header;
    uint64_t section_count;
    uint64_t *info_of; /* by a kernel's section: the one with its records, or 0 */
    size_t budget;     /* the bytes that may still be read through symbols */
};

static bool holds(const struct elf *elf, uint64_t offset, uint64_t size)
{
    return offset <= elf->size && size <= elf->size - offset;
}

static bool spend(struct elf *elf, uint64_t size)
{
    return !__builtin_sub_overflow(elf->budget, size, &elf->budget);
}

static bool read_section(Elf64_Shdr *section, const struct elf *elf, uint64_t index)
{
    if (index >= elf->section_count)
        return false;
    memcpy(section, elf->bytes + elf->header.e_shoff + index * sizeof *section, sizeof *section);
    return true;
}

static bool read_content(Elf64_Shdr *section, const struct elf *elf, uint64_t index)
{
    return read_section(section, elf, index) && holds(elf, section->sh_offset, section->sh_size);
}

/* Returns false unless the records list each parameter once, and add up to their own total. So a
 * kind of record that we don't know can't pass for a kernel with fewer parameters. */
static bool read_params(struct image_entry *entry, const char *records, size_t size)
{
    struct listed {
        size_t size, end;
    };
    size_t most = size / (sizeof(struct record) + sizeof(struct param_record));
    struct listed *listed = NEW_ARRAY(struct listed, most + 1);
    size_t count = 0, total = 0, at = 0;
    while (at + sizeof(struct record) <= size) {
        struct record record;
        struct param_record param;
        memcpy(&record, records + at, sizeof record);
        const char *payload = records + at + sizeof record;
        size_t length = record.format == FORMAT_WITH_PAYLOAD ? record.value : 0;
        at += sizeof record + length;
        if (record.attribute == ATTRIBUTE_PARAM_BYTES)
            total = record.value;
        if (record.attribute != ATTRIBUTE_PARAM && record.attribute != ATTRIBUTE_LARGE_PARAM)
            continue;
        if (at > size || length != sizeof param)
            return false;
        memcpy(&param, payload, sizeof param);
        if (param.ordinal >= most)
            return false;
        size_t bytes = record.attribute == ATTRIBUTE_PARAM
                           ? param.size_and_flags >> PARAM_SIZE_SHIFT
                           : param.size_and_flags & UINT16_MAX;
        listed[param.ordinal] = (struct listed){bytes, param.offset + bytes};
        count++;
    }
    for (size_t i = 0; i < count; i++) {
        if (!listed[i].size)
            return false;
        LIST_ADD(entry->params,
                 NEW_WITH(struct image_param, IMAGE_UNTYPED, listed[i].size, entry->where));
    }
    return at == size && total == (count ? listed[count - 1].end : 0);
}

static bool add_entry(struct image_member *member, struct elf *elf, const char *name, uint64_t home)
{
    struct image_entry *entry = NEW_WITH(struct image_entry, name, member, .where.file = elf->path);
    LIST_ADD(member->entries, entry);
    Elf64_Shdr info;
    if (home >= elf->section_count || !elf->info_of[home])
        return true;
    if (!read_content(&info, elf, elf->info_of[home]) || !spend(elf, info.sh_size))
        return false;
    entry->has_params = read_params(entry, elf->bytes + info.sh_offset, info.sh_size);
    return true;
}

static bool add_fingerprint(struct image_member *member, struct elf *elf, const Elf64_Sym *symbol,
                            uint64_t home)
{
    Elf64_Shdr data;
    if (!read_content(&data, elf, home) || symbol->st_value > data.sh_size ||
        symbol->st_size > data.sh_size - symbol->st_value || !spend(elf, symbol->st_size))
        return false;
    fingerprint_read(&member->fingerprint, elf->bytes + data.sh_offset + symbol->st_value,
                     symbol->st_size);
    return true;
}

/* For an undefined symbol. Those that a linked cubin has left are the driver's. */
static bool is_import(const struct image_member *member, const Elf64_Sym *symbol)
{
    return member->is_relocatable && ELF64_ST_BIND(symbol->st_info) == STB_GLOBAL &&
           (symbol->st_other & MARKS_SPACE) != MARKS_SHARED;
}

static bool add_symbol(struct image_member *member, struct elf *elf, const Elf64_Sym *symbol,
                       const char *name, uint64_t home)
{
    if (symbol->st_shndx == SHN_UNDEF) {
        if (string_starts_with(name, FAILED_CLAIM_PREFIX))
            LIST_ADD(member->failed_claims, name);
        else if (is_import(member, symbol))
            LIST_ADD(member->imports, NEW_WITH(struct image_import, name, .is_used = true));
        else
            return true;
        return spend(elf, strlen(name));
    }
    if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && symbol->st_other & MARKS_ENTRY)
        return spend(elf, strlen(name)) && add_entry(member, elf, name, home);
    if (ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT ||
        ELF64_ST_TYPE(symbol->st_info) == SYMBOL_OF_LINKABLE_OBJECT) {
        if (!spend(elf, strlen(name)))
            return false;
        LIST_ADD(member->variables, NEW_WITH(struct image_variable, name, symbol->st_size));
    }
    return !string_starts_with(name, FINGERPRINT_PREFIX) ||
           add_fingerprint(member, elf, symbol, home);
}

/* `extended` has the sections of those symbols whose own field is too small for theirs. */
static bool read_symbols(struct image_member *member, struct elf *elf, const Elf64_Shdr *table,
                         const Elf64_Shdr *extended)
{
    Elf64_Shdr names;
    if (!read_content(&names, elf, table->sh_link) || !names.sh_size ||
        elf->bytes[names.sh_offset + names.sh_size - 1] ||
        !holds(elf, table->sh_offset, table->sh_size) ||
        !holds(elf, extended->sh_offset, extended->sh_size))
        return false;
    for (uint64_t i = 0; i < table->sh_size / sizeof(Elf64_Sym); i++) {
        Elf64_Sym symbol;
        memcpy(&symbol, elf->bytes + table->sh_offset + i * sizeof symbol, sizeof symbol);
        Elf64_Word home = symbol.st_shndx;
        if (home == SHN_XINDEX && i < extended->sh_size / sizeof home)
            memcpy(&home, elf->bytes + extended->sh_offset + i * sizeof home, sizeof home);
        if (symbol.st_name >= names.sh_size ||
            !add_symbol(member, elf, &symbol, elf->bytes + names.sh_offset + symbol.st_name, home))
            return false;
    }
    return true;
}

static bool count_sections(struct elf *elf)
{
    Elf64_Shdr first;
    if (!holds(elf, elf->header.e_shoff, sizeof first))
        return false;
    memcpy(&first, elf->bytes + elf->header.e_shoff, sizeof first);
    /* A count too large for the header is kept in the first section. */
    elf->section_count = elf->header.e_shnum ? elf->header.e_shnum : first.sh_size;
    return elf->section_count <= (elf->size - elf->header.e_shoff) / sizeof first;
}

const char *cubin_read(struct image_member *member, const char *path, const char *bytes,
                       size_t size)
{
    struct elf elf = {path, bytes, size, .budget = MOST_REREADS * size};
    if (size < sizeof elf.header)
        return damaged;
    memcpy(&elf.header, bytes, sizeof elf.header);
    if (elf.header.e_machine != EM_CUDA)
        return "holds code for a CPU, as 'nvcc -c' writes it; compile with -ptx, -cubin or -fatbin";
    if (elf.header.e_ident[EI_CLASS] != ELFCLASS64)
        return "is not for a 64-bit host";
    if (!count_sections(&elf) ||
        (elf.header.e_phnum &&
         !holds(&elf, elf.header.e_phoff, elf.header.e_phnum * sizeof(Elf64_Phdr))))
        return damaged;
    member->is_relocatable = elf.header.e_type == ET_REL;
    elf.info_of = NEW_ARRAY(uint64_t, elf.section_count);
    Elf64_Shdr section, symbols = {0}, extended = {0};
    for (uint64_t i = 0; read_section(&section, &elf, i); i++) {
        if (section.sh_type == SHT_SYMTAB && !symbols.sh_type)
            symbols = section;
        if (section.sh_type == SHT_SYMTAB_SHNDX && !extended.sh_type)
            extended = section;
        if (section.sh_type == SECTION_INFO && section.sh_info < elf.section_count)
            elf.info_of[section.sh_info] = i;
    }
    return !symbols.sh_type || read_symbols(member, &elf, &symbols, &extended) ? NULL : damaged;
}

#include "formats/container.h"

#include "base/path.h"
#include "base/unicode.h"
#include "formats/archive.h"
#include "formats/detection.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

// As read_entry.
typedef size_t inflater(void *source, void *bytes, size_t room, failure *why);

static size_t inflate_entry(void *source, void *bytes, size_t room, failure *why) {
    return read_entry(source, bytes, room, why);
}

static size_t inflate_gzip(void *source, void *bytes, size_t room, failure *why) {
    size_t count = gzfread(bytes, 1, room, source);
    int code = Z_OK;
    gzerror(source, &code);
    if (code != Z_OK) {
        record_failure(why, "is a gzip file that is %s",
                       code == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    return code == Z_OK ? count : 0;
}

static bool check_unpacked(const container *holder, uint64_t more, failure *why) {
    uint64_t size = holder->unpacked_size + more;
    return check_inflation(size, holder->packed_size, why) &&
           (size <= (uint64_t)MOST_UNPACKED_GIBIBYTES << 30 ||
            FAIL(why, "passes the limit of %d GiB for an archive: unpack it first",
                 MOST_UNPACKED_GIBIBYTES));
}

// `check` may be null, and is told `size`.
static bool unpack(container *holder, inflater *inflate_more, void *source, head_check *check,
                   uint64_t size, input *file, failure *why) {
    int descriptor = memfd_create("unpacked", MFD_CLOEXEC);
    char bytes[CHECKED_HEAD_SIZE];
    bool going = descriptor >= 0 || FAIL(why, "%s", strerror(errno));
    for (size_t count = 1; going && count > 0; holder->unpacked_size += count) {
        count = inflate_more(source, bytes, sizeof bytes, why);
        going = !has_failed(why) && check_unpacked(holder, count, why) &&
                may_go_on(holder->progress, why) &&
                (!check || check((span){bytes, bytes + count}, size, why)) &&
                (write(descriptor, bytes, count) == (ssize_t)count || out_of_memory(why));
        check = NULL;
    }
    if (!going) {
        close(descriptor);
        return false;
    }
    lseek(descriptor, 0, SEEK_SET);
    return input_adopt(file, descriptor, why);
}

static bool unpack_gzip(container *holder, const input *packed, input *file, failure *why) {
    if (span_is(span_of(path_extension(holder->path)), "gz")) {
        *strrchr(holder->path, '.') = '\0';
    }
    int descriptor = fcntl(packed->descriptor, F_DUPFD_CLOEXEC, 0);
    gzFile stream = gzdopen(descriptor, "rb");
    if (!stream) {
        close(descriptor);
        return out_of_memory(why);
    }
    bool unpacked = unpack(holder, inflate_gzip, stream, NULL, 0, file, why);
    gzclose(stream);
    return unpacked;
}

static bool unpack_entry(container *holder, uint32_t entry, head_check *check, input *file,
                         failure *why) {
    entry_reader reader;
    if (!open_entry(holder->archive, entry, &reader, why)) {
        return false;
    }
    bool unpacked = check_unpacked(holder, reader.left, why) &&
                    unpack(holder, inflate_entry, &reader, check, reader.left, file, why);
    zip_fclose(reader.file);
    return unpacked;
}

// Empty for a folder, and for what macOS adds to an archive.
static void get_entry_path(const container *holder, uint32_t entry, char path[PATH_MAX]) {
    const char *name = zip_get_name(holder->archive, entry, 0);
    bool is_file = name && path_name(name)[0] && path_name(name)[0] != '.';
    normalize_entry_name(span_of(is_file ? name : ""), path);
}

// With `by_name`, the key of the path's last part.
static span make_key(const char *path, bool by_name, char key[PATH_MAX + 1]) {
    snprintf(key, PATH_MAX + 1, "%s%s", by_name ? "/" : "", by_name ? path_name(path) : path);
    make_lower_case(key);
    return span_of(key);
}

static bool list_entries(container *holder, failure *why) {
    zip_int64_t count = zip_get_num_entries(holder->archive, 0);
    if (count > MOST_ARCHIVE_ENTRIES) {
        return FAIL(why, "passes the limit of %d files in an archive", MOST_ARCHIVE_ENTRIES);
    }
    char path[PATH_MAX];
    char key[PATH_MAX + 1];
    for (uint32_t i = 0; i < 2 * count; i++) {
        get_entry_path(holder, i / 2, path);
        uint32_t *entry = name_map_enter(&holder->entries, make_key(path, i % 2, key));
        if (!entry) {
            return out_of_memory(why);
        }
        *entry = *entry == NOT_IN_MAP && path[0] ? i / 2 : *entry;
    }
    return true;
}

static span stem_of(const char *path) {
    return (span){path_name(path), path_extension(path)};
}

// The best model so far, and the latest file of any kind.
typedef struct choice {
    uint32_t model, file;
    size_t file_count;
} choice;

// One model is often saved in several formats. But of different models, none can be preferred.
static bool consider_entry(container *holder, uint32_t entry, choice *best, failure *why) {
    char path[PATH_MAX];
    get_entry_path(holder, entry, path);
    best->file = path[0] ? entry : best->file;
    best->file_count += path[0] ? 1 : 0;
    if (!has_model_extension(path)) {
        return true;
    }
    bool is_first = best->model == NO_INDEX;
    if (!is_first && (!span_same(stem_of(path), stem_of(holder->path)) ||
                      strcasecmp(path_name(path), path_name(holder->path)) == 0)) {
        return FAIL(why, "holds several models, such as %.100s and %.100s: unpack it, and choose",
                    holder->path, path);
    }
    if (is_first || rank_by_extension(path) < rank_by_extension(holder->path)) {
        best->model = entry;
        memcpy(holder->path, path, PATH_MAX);
    }
    return true;
}

// An archive's only file is tried whatever its name. It then goes by the archive's, as in AMF.
static bool unpack_model(container *holder, input *file, failure *why) {
    choice best = {NO_INDEX, NO_INDEX, 0};
    for (uint32_t i = 0; i < zip_get_num_entries(holder->archive, 0); i++) {
        if (!consider_entry(holder, i, &best, why)) {
            return false;
        }
    }
    if (best.model == NO_INDEX && best.file_count != 1) {
        return FAIL(why, "is a ZIP archive with no model in it that pivotry reads");
    }
    return unpack_entry(holder, best.model == NO_INDEX ? best.file : best.model, NULL, file, why);
}

// Some formats are ZIP archives themselves, and so is any other package with relationships.
static bool is_format_of_its_own(const container *holder) {
    return span_among(span_of(path_extension(holder->path)), "zae usdz") ||
           zip_name_locate(holder->archive, "_rels/.rels", ZIP_FL_NOCASE) >= 0 ||
           zip_name_locate(holder->archive, "3D/3dmodel.model", ZIP_FL_NOCASE) >= 0;
}

// Leaves `archive` null if the file is to be read as it is.
static bool open_archive(container *holder, const input *packed, failure *why) {
    holder->archive = archive_open(packed, why);
    if (holder->archive && is_format_of_its_own(holder)) {
        zip_discard(holder->archive);
        holder->archive = NULL;
    }
    return !has_failed(why);
}

static bool open_given(container *holder, const char *path, span contents, input *given,
                       failure *why) {
    if (!contents.start) {
        snprintf(holder->given_path, sizeof holder->given_path, "%s", path);
        return input_open(given, path, why);
    }
    holder->copy = memfd_create("given", MFD_CLOEXEC);
    snprintf(holder->given_path, sizeof holder->given_path, "/proc/%d/fd/%d", getpid(),
             holder->copy);
    for (ssize_t count = 0; holder->copy >= 0 && !span_is_empty(contents);
         contents.start += count) {
        count =
            pwrite(holder->copy, contents.start, span_length(contents), (off_t)holder->packed_size);
        if (count <= 0) {
            return out_of_memory(why);
        }
        holder->packed_size += (uint64_t)count;
    }
    int descriptor = holder->copy < 0 ? -1 : fcntl(holder->copy, F_DUPFD_CLOEXEC, 0);
    return descriptor >= 0 ? input_adopt(given, descriptor, why) : FAIL(why, "%s", strerror(errno));
}

bool container_open(container *holder, const char *path, span contents, read_progress *progress,
                    input *file, failure *why) {
    *holder = (container){.copy = -1, .progress = progress};
    snprintf(holder->path, sizeof holder->path, "%s", path);
    input given;
    if (!open_given(holder, path, contents, &given, why)) {
        return false;
    }
    holder->identity = given.identity;
    holder->packed_size = given.size;
    char signature[4] = {0};
    span head = {signature, signature + (given.size < sizeof signature ? 0 : sizeof signature)};
    bool opened = input_read_at(&given, 0, signature, span_length(head), why) &&
                  (!is_zip(head) || open_archive(holder, &given, why));
    if (opened && !holder->archive && !is_gzip(head)) {
        *file = given;
    } else {
        opened = opened &&
                 (holder->archive ? list_entries(holder, why) && unpack_model(holder, file, why)
                                  : unpack_gzip(holder, &given, file, why));
        input_close(&given);
    }
    file->progress = progress;
    return opened;
}

bool container_open_archive(container *holder, const char *path, failure *why) {
    *holder = (container){.copy = -1};
    input given;
    if (!input_open(&given, path, why)) {
        return false;
    }
    holder->packed_size = given.size;
    holder->archive = archive_open(&given, why);
    input_close(&given);
    return holder->archive && list_entries(holder, why);
}

bool container_open_entry(container *holder, char path[PATH_MAX], head_check *check, input *file,
                          failure *why) {
    char name[PATH_MAX];
    char key[PATH_MAX + 1];
    normalize_entry_name(span_of(path), name);
    uint32_t entry = name_map_find(&holder->entries, make_key(name, false, key));
    entry =
        entry == NOT_IN_MAP ? name_map_find(&holder->entries, make_key(name, true, key)) : entry;
    if (entry == NOT_IN_MAP) {
        return FAIL(why, "is not in the archive");
    }
    get_entry_path(holder, entry, path);
    return unpack_entry(holder, entry, check, file, why);
}

void container_close(container *holder) {
    if (holder->archive) {
        zip_discard(holder->archive);
    }
    name_map_free(&holder->entries);
    if (holder->copy >= 0) {
        close(holder->copy);
    }
}

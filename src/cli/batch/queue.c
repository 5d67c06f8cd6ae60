#include "cli/batch/queue.h"

#include "base/hash.h"
#include "cli/batch/walk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// With a final mix so that the low bits are well distributed too. Users rely on shards
// staying as they are, so this must never change.
static uint64_t hash_name(const char *name) {
    uint64_t hash = hash_bytes(name, strlen(name));
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static bool is_in_shard(const file_queue *queue, uint64_t hash) {
    const batch_request *request = queue->request;
    return !request->shard_count ||
           (int)(hash % (uint64_t)request->shard_count) == request->shard - 1;
}

typedef struct listing {
    file_queue *queue;
    ARRAY(uint64_t) hashes;
    file_set *models;
    failure why;
} listing;

static void add_file(void *context, const char *path, const char *name) {
    listing *list = context;
    uint64_t hash = hash_name(name);
    size_t length = strnlen(path, PATH_MAX);
    size_t name_start = (size_t)(name - path);
    const uint64_t header[3] = {hash, name_start < length ? name_start : 0, length};
    fwrite(header, sizeof header, 1, list->queue->spool);
    fwrite(path, 1, length, list->queue->spool);
    list->queue->count += is_in_shard(list->queue, hash) ? 1 : 0;
    if (!ARRAY_PUSH(list->hashes, hash) || !file_set_add_path(list->models, path)) {
        out_of_memory(&list->why);
    }
}

static bool read_file(FILE *spool, queued_file *file) {
    uint64_t header[3];
    if (fread(header, sizeof header, 1, spool) != 1 ||
        fread(file->path, 1, header[2], spool) != header[2]) {
        return false;
    }
    file->hash = header[0];
    file->name_start = header[1];
    file->path[header[2]] = '\0';
    return true;
}

// Reports the first two files with this hash, if their names are equal too.
static bool report_name_collision(FILE *spool, uint64_t hash) {
    queued_file pair[2];
    rewind(spool);
    for (int found = 0; read_file(spool, &pair[found]);) {
        if (found && pair[1].hash == hash &&
            strcmp(queued_name(&pair[0]), queued_name(&pair[1])) == 0) {
            report(pair[1].path,
                   "would share its output with %s; give the folder that holds both instead",
                   pair[0].path);
            return true;
        }
        found |= pair[0].hash == hash;
    }
    return false;
}

static int compare_hashes(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static exit_status check_listing(listing *list) {
    FILE *spool = list->queue->spool;
    if (fflush(spool) != 0 || ferror(spool)) {
        record_failure(&list->why, "cannot keep the list of files in /tmp: %s", strerror(errno));
    }
    if (has_failed(&list->why) || list->hashes.count == 0) {
        report(NULL, "%s", has_failed(&list->why) ? list->why.message : "found no model file");
        return EXIT_BAD_FILE;
    }
    qsort(list->hashes.items, list->hashes.count, sizeof(uint64_t), compare_hashes);
    for (size_t i = 1; i < list->hashes.count; i++) {
        if (list->hashes.items[i] == list->hashes.items[i - 1] &&
            report_name_collision(spool, list->hashes.items[i])) {
            return EXIT_BAD_CALL;
        }
    }
    rewind(spool);
    return EXIT_DONE;
}

exit_status queue_open(file_queue *queue, const options *chosen) {
    *queue = (file_queue){.spool = tmpfile(), .request = &chosen->batch};
    if (!queue->spool) {
        report(NULL, "cannot keep the list of files in /tmp: %s", strerror(errno));
        return EXIT_BAD_FILE;
    }
    listing list = {.queue = queue, .models = chosen->loading.files_read};
    failure why = {0};
    passed_over others = {0};
    bool walked = walk_inputs(chosen, add_file, &list, &others, &why);
    if (others.count > 0) {
        report(NULL, "passed over %zu file%s whose type is not a model's%s%s", others.count,
               others.count == 1 ? "" : "s", others.extensions[0] ? ", such as" : "",
               others.extensions);
    }
    exit_status status = walked ? check_listing(&list) : EXIT_BAD_FILE;
    if (has_failed(&why)) {
        report(chosen->batch.files_from, "%s", why.message);
    }
    free(list.hashes.items);
    file_set_sort(list.models);
    return status;
}

void queue_close(file_queue *queue) {
    if (queue->spool) {
        fclose(queue->spool);
    }
}

void queue_rewind(file_queue *queue) {
    rewind(queue->spool);
}

bool queue_take(file_queue *queue, queued_file *file) {
    while (read_file(queue->spool, file)) {
        if (is_in_shard(queue, file->hash)) {
            return true;
        }
    }
    return false;
}

// pivotry-cad: tessellates one STEP or IGES file with OpenCASCADE, within limits. See
// formats/child.h.
#include "formats/child.h"
#include "import/cad/shim.h"
#include "import/limits.h"

#include <sys/resource.h>
#include <unistd.h>

enum { SECONDS_PER_MEBIBYTE = 10 };

static void warn_of(FILE *stream, int count, const char *text) {
    if (count > 0) {
        fprintf(stream, "warning %s: %d\n", text, count);
    }
}

static void write_warnings(FILE *stream, cad_omissions omitted) {
    // OpenCASCADE's count of them would tell which of those files exist.
    if (omitted.other_files > 0) {
        fputs("warning parts in other files are not read, so export the assembly as one file\n",
              stream);
    }
    warn_of(stream, omitted.damaged_entities, "damaged entities are left out");
    warn_of(stream, omitted.failed_faces, "faces that could not be meshed are left out");
    warn_of(stream, omitted.meshes,
            "tessellated faces are not read, so export exact surfaces or glTF");
    warn_of(stream, omitted.loose_curves, "curves that bound no face are not drawn");
    warn_of(stream, omitted.annotations, "notes and dimensions are not drawn");
}

static bool answer(FILE *stream, bool is_iges) {
    cad_document *document = cad_parse("/dev/stdin", is_iges);
    if (!document) {
        return fputs("error it is damaged\n", stream) >= 0;
    }
    // OpenCASCADE would open whatever other files an assembly names, wherever they are.
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    cad_omissions omitted = {0};
    bool has_shapes = cad_tessellate(document, &omitted);
    write_warnings(stream, omitted);
    fputc('\n', stream);
    return !has_shapes || cad_write_records(document, stream);
}

int main(int count, char **arguments) {
    FILE *stream = count == ARGUMENT_COUNT ? fdopen(ANSWER_DESCRIPTOR, "wb") : NULL;
    if (!stream) {
        fputs("pivotry-cad is started by pivotry, and is of no use alone\n", stderr);
        return 2;
    }
    set_limits(SECONDS_PER_MEBIBYTE);
    bool answered = answer(stream, strcmp(arguments[EXTENSION_ARGUMENT], "iges") == 0);
    _exit(fclose(stream) == 0 && answered ? 0 : 1);
}

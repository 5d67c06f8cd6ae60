// Usage: describe man|bash|zsh
#include "describe.h"

int main(int count, char **arguments) {
    const char *kind = count == 2 ? arguments[1] : "";
    if (strcmp(kind, "man") == 0) {
        write_man_page();
    } else if (strcmp(kind, "bash") == 0) {
        write_bash_completion();
    } else if (strcmp(kind, "zsh") == 0) {
        write_zsh_completion();
    } else {
        return EXIT_BAD_CALL;
    }
    return (int)finish_output();
}

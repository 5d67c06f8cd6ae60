#include "describe.h"

static void put_command_names(void) {
    for (const command_entry *entry = command_table; entry->name; entry++) {
        printf(" %s", entry->name);
    }
}

static void put_bash_options(const command_entry *subcommand) {
    printf("    %s) words='", subcommand->command == COMMAND_VIEW ? "*" : subcommand->name);
    for (const option_entry *entry = option_table; entry->name; entry++) {
        if (entry->commands & subcommand->command) {
            printf(" --%s", entry->name);
        }
    }
    puts("' ;;");
}

static void put_bash_values(const option_entry *entry) {
    printf("    --%s", entry->name);
    if (entry->letter) {
        printf(" | -%c", entry->letter);
    }
    if (takes_file(entry)) {
        puts(") compopt -o default; return ;;");
    } else {
        printf(") words='%s' ;;\n", join_words(entry->words, false).text);
    }
}

// Bash splits `--view=top` into three words.
void write_bash_completion(void) {
    puts("_pivotry() {\n"
         "    local typed=${2#=} before=$3 words\n"
         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    COMPREPLY=()\n"
         "    case ${COMP_WORDS[1]} in");
    // The first command is the default, so it becomes the final `*` case.
    for (const command_entry *subcommand = command_table + 1; subcommand->name; subcommand++) {
        put_bash_options(subcommand);
    }
    put_bash_options(command_table);
    puts("    esac\n    case $before in");
    for (const option_entry *entry = option_table; entry->name; entry++) {
        if (entry->value) {
            put_bash_values(entry);
        }
    }
    fputs("    *) if [[ $typed != -* ]]; then\n"
          "        compopt -o filenames\n"
          "        ((COMP_CWORD == 1)) || { compopt -o default; return; }\n"
          "        mapfile -t COMPREPLY < <(compgen -f -- \"$typed\")\n"
          "        words='",
          stdout);
    put_command_names();
    puts("'\n    fi ;;\n    esac\n"
         "    mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -W \"$words\" -- \"$typed\")\n"
         "}\ncomplete -F _pivotry pivotry");
}

// Double quotes, since the help has apostrophes.
static void put_zsh_option(const option_entry *entry, const char *spelling, const char *separator) {
    printf("        \"*%s%s[%s]", spelling, entry->value ? separator : "",
           describe_option(entry).text);
    if (takes_file(entry)) {
        printf(":%s:_files", entry->value);
    } else if (entry->words) {
        printf(":%s:(%s)", entry->value, join_words(entry->words, false).text);
    } else if (entry->value) {
        printf(":%s: ", entry->value);
    }
    puts("\"");
}

static void put_zsh_options(const command_entry *subcommand) {
    printf("%s)\n    options_here=(\n", subcommand->name);
    for (const option_entry *entry = option_table; entry->name; entry++) {
        char spelling[64];
        snprintf(spelling, sizeof spelling, "--%s", entry->name);
        if (entry->commands & subcommand->command) {
            put_zsh_option(entry, spelling, "=");
        }
        if ((entry->commands & subcommand->command) && entry->letter) {
            put_zsh_option(entry, (char[]){'-', entry->letter, '\0'}, "+");
        }
    }
    puts("    ) ;;");
}

void write_zsh_completion(void) {
    fputs("#compdef pivotry\nlocal -a options_here command_names\ncommand_names=(", stdout);
    put_command_names();
    puts(" )\n(( CURRENT == 2 )) && compadd -a command_names\n"
         "case ${command_names[(re)$words[2]]:-view} in");
    for (const command_entry *subcommand = command_table; subcommand->name; subcommand++) {
        put_zsh_options(subcommand);
    }
    puts("esac\n_arguments -S $options_here '*:model:_files'");
}

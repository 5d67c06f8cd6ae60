#include "describe.h"

// A plain hyphen would be set as a dash, which cannot be pasted into a shell.
static void put_text(const char *before, const char *text) {
    fputs(before, stdout);
    for (; *text; text++) {
        fputs(*text == '-' ? "\\" : "", stdout);
        putchar(*text);
    }
}

static void put_option(const option_entry *entry) {
    fputs(".TP\n", stdout);
    if (entry->letter) {
        printf("\\fB\\-%c\\fR, ", entry->letter);
    }
    put_text("\\fB\\-\\-", entry->name);
    put_text("\\fR \\fI", entry->value ? entry->value : "");
    put_text("\\fR\n\\&", describe_option(entry).text);
    const char *separator = "\n[";
    for (const command_entry *subcommand = command_table; subcommand->name; subcommand++) {
        if (entry->commands & subcommand->command) {
            put_text(separator, subcommand->name);
            separator = ", ";
        }
    }
    puts("]");
}

void write_man_page(void) {
    printf(".TH PIVOTRY 1 \"\" \"pivotry %s\"\n.nh\n.ad l\n", pvy_version());
    puts(".SH NAME\npivotry \\- frame, draw and view 3D models\n.SH SYNOPSIS");
    for (const command_entry *entry = command_table; entry->name; entry++) {
        put_text(".TP\n\\fBpivotry\\fR ", entry->usage);
        put_text("\n", entry->help);
        putchar('\n');
    }
    puts(
        ".SH DESCRIPTION\n"
        "pivotry reads STL, OBJ, PLY, glTF, 3MF and other models, and puts the camera where the\n"
        "model fills the picture. Only the window needs a display. In it the left button orbits,\n"
        "the right or middle one pans, the wheel zooms, F fits and H lists the keys.\n"
        ".PP\nIt starts \\fBpivotry\\-view\\fR for the window, \\fBpivotry\\-cad\\fR for STEP and\n"
        "IGES, and \\fBpivotry\\-import\\fR for the rarer formats, from its own folder.\n"
        ".SH OPTIONS\nDefaults are in round brackets, and the commands that take an option in "
        "square ones.");
    for (const option_entry *entry = option_table; entry->name; entry++) {
        put_option(entry);
    }
    put_text(".SH EXAMPLES\n.EX\n", "pivotry part.stl\n"
                                    "pivotry render part.stl -o part.png\n"
                                    "pivotry render library -o thumbs --size 256 --skip-existing\n"
                                    "pivotry fit part.stl --view top --json\n");
    puts(".EE\n.SH FILES\n.TP\n\\fI$XDG_CONFIG_HOME/pivotry/options\\fR\n"
         "Default options for the window, one a line; under \\fI$HOME/.config\\fR if that is "
         "unset.\n"
         "The command line wins, and the other commands never read it.\n"
         ".SH EXIT STATUS\n"
         "0 for success, 1 if a file could not be read or written, and 2 for a wrong call.\n"
         ".SH SEE ALSO\nThe manual, in \\fIshare/doc/pivotry\\fR under the prefix of the "
         "installation.");
}

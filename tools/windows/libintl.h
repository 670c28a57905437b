/* GLib will not build without a translator for its messages. Ours stay in English. */
#pragma once

#define gettext(text) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define dcgettext(domain, text, category) ((char *)(text))
#define ngettext(one, many, count) ((char *)((count) == 1 ? (one) : (many)))
#define dngettext(domain, one, many, count) ngettext(one, many, count)
#define textdomain(domain) ((char *)"messages")
#define bindtextdomain(domain, folder) ((char *)"")
#define bind_textdomain_codeset(domain, encoding) ((char *)"UTF-8")
#define LC_MESSAGES LC_CTYPE

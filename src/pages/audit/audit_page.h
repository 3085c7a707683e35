/* The audit as a web page: its report, with drawings of each contest's marks. */
#ifndef PODIUM_PAGES_AUDIT_AUDIT_PAGE_H
#define PODIUM_PAGES_AUDIT_AUDIT_PAGE_H

#include "audit/audit.h"

AuditWriter audit_write_html;

#endif

from django.views.decorators.http import require_safe

from common.access import PUBLIC, access
from printables.campaign.downloads import pack_download, report_download

pack = access(PUBLIC)(require_safe(pack_download))
report = access(PUBLIC)(require_safe(report_download))

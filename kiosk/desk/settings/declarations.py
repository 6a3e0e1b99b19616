"""Every setting, declared once. The Admin page, the command and the manual all follow from this table."""

from kiosk.desk.settings.notifications import NOTIFICATION_SETTINGS
from kiosk.desk.settings.payroll import PAYROLL_SETTINGS
from kiosk.desk.settings.setting import AUTO, ON_OFF, Setting
from kiosk.desk.settings.visitors import VISITOR_SETTINGS

METRICS = ("cosine", "euclidean", "mahalanobis")

# fmt: off
SETTINGS = {setting.name: setting for setting in (
    Setting("threshold", "recognition", "Match threshold", AUTO,
            "How alike a face must be to get a name. Higher gives fewer wrong names and more people unrecognised. "
            "Automatic asks more of a face that resembles many people.", between=(0.1, 1), whole=False, per_model=True),
    Setting("margin", "recognition", "Margin", AUTO,
            "How far the best candidate must lead the next. Any closer and the answer is “not sure”.",
            between=(0, 0.5), whole=False, per_model=True),
    Setting("detection", "recognition", "Detection threshold", "0.8",
            "How sure the kiosk must be that it sees a face. Lower finds dim and distant faces, and some that are not.",
            between=(0.3, 0.99), whole=False, scope="kiosk"),
    Setting("metric", "recognition", "Metric", "cosine",
            "Cosine compares with the mean of a person's samples, and misses least. The others take the nearest "
            "sample, as the FN13 paper does.", METRICS, scope="kiosk"),
    Setting("model", "recognition", "Model", "embedder",
            "The network that describes a face. After a change the stored samples are described again; nobody "
            "enrolls twice.", scope="kiosk"),
    Setting("detector", "recognition", "Detector", "detector", "The network that finds faces.", scope="kiosk"),
    Setting("twins", "recognition", "Allow twins", "off",
            "Lets a face be enrolled although it matches someone else. Where the kiosk cannot tell the two apart, it "
            "asks for a PIN or badge.", ON_OFF),

    Setting("camera", "camera", "Camera", AUTO,
            "A webcam's name or number, a stream URL, a video file or a folder of frames; auto takes the first webcam, "
            "and none opens no camera.", scope="kiosk", secret="url"),
    Setting("rotation", "camera", "Rotation", "0", "Degrees clockwise, for a camera on its side or upside down.",
            ("0", "90", "180", "270"), scope="kiosk"),

    Setting("liveness", "door", "Liveness check", "on",
            "On: a head turn at a random moment, about 4 s. The safest.\n"
            "Quick: a head turn at once, about 1.5 s. A well-timed video may get in.\n"
            "Glance: a turn only when in doubt. Some photos and screens get in.\n"
            "Off: any photo can clock in.",
            ("on", "quick", "glance", "off")),
    Setting("punch_photos", "door", "Photo with each punch", "off",
            "Keeps a small gray photo of the face for 30 days, for review on Timesheets. Only of people who have "
            "agreed to it, when they enroll or on People.", ON_OFF),
    Setting("hands_free", "door", "Hands-free", "off",
            "Scans whoever steps up, without the In and Out buttons. Punches then alternate.", ON_OFF, scope="kiosk"),
    Setting("sound", "door", "Sound", "on",
            "Plays a tone when a head has turned far enough, and for success or failure.", ON_OFF, scope="kiosk"),
    Setting("linger_seconds", "door", "Stranger alert", "30",
            "Seconds that a stranger may stand in view before an alert; 0 for no alerts.", between=(0, 3600)),

    *PAYROLL_SETTINGS,
    *VISITOR_SETTINGS,
    *NOTIFICATION_SETTINGS,

    Setting("visitor_face_days", "privacy", "Keep visitors' faces", "30",
            "Days after the last visit.", between=(1, 3650)),
    Setting("staff_face_days", "privacy", "Keep unused staff faces", "1095",
            "Days after the last punch. A leaver's face goes at once.", between=(30, 3650)),
    Setting("punch_years", "privacy", "Keep punches", "0", "Years; 0 keeps them for ever.", between=(0, 50)),
    Setting("idle_minutes", "privacy", "Lock when idle", "5",
            "Minutes without input before the staff pages lock.", between=(1, 480), scope="kiosk"),
    Setting("backup_folder", "privacy", "Daily backup folder", "",
            "Best on another disk; empty for none. Set the passphrase first.", scope="kiosk"),
    Setting("backup_passphrase", "privacy", "Daily backup passphrase", "",
            "Write it down elsewhere: without it the backups cannot be opened.", scope="kiosk", secret="yes"),

    Setting("site_name", "site", "Organisation", "", "Shown on the kiosk, on badges and in the consent text."),
    Setting("logo", "site", "Logo", "",
            "A PNG or JPEG for the top of the locked kiosk. A copy is stored, so the file may be moved afterwards.",
            picture=True),
    Setting("timezone", "site", "Time zone", "", "Where the site is, such as Europe/Paris. Days and shifts follow it."),
    Setting("locale", "site", "Dates and times", "",
            "Whose way of writing them to follow, such as en_US or de_DE; empty for the computer's."),
    Setting("door_name", "site", "This door", "", "Names this kiosk in exports and to other doors.", scope="kiosk"),
    Setting("language", "site", "Kiosk language", "en", "What the locked kiosk and the wizard start in.",
            ("en", "es", "fr", "de", "zh"), scope="kiosk"),
    Setting("theme", "site", "Appearance", "system", "Light, dark, or as the system is.", ("system", "light", "dark"),
            scope="kiosk"),
    Setting("checklist", "site", "Checklist at sign-in", "off",
            "An admin lands on Get started. The first start turns this on, and finishing the steps turns it off.",
            ON_OFF, scope="kiosk"),
)}
# fmt: on

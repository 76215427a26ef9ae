import console.access.admin
import console.admin.brand
import console.admin.conversations
import console.admin.system
import console.admin.widget
import console.privacy.admin
import console.teaching.admin  # noqa: F401  (importing them registers their pages)

<resources>
    <color name="accent">#0C6B5D</color>
    <color name="result">#0C5A4F</color>
    <color name="warning">#FFD98A</color>
</resources>

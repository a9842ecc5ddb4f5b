<resources>
    <string name="app_name">Translate</string>
    <string name="hint">Type or paste text</string>
    <string name="swap">Swap</string>
    <string name="direction">%1$s → %2$s</string>
    <string name="note">“%1$s”\n%2$s</string>
    <string name="failure">Cannot translate: %1$s</string>
</resources>

<resources>
    <style name="Translate" parent="android:Theme.Material.NoActionBar" />
</resources>

<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp"
    android:height="108dp"
    android:viewportWidth="140"
    android:viewportHeight="140">
    <group android:translateX="16" android:translateY="16">
        <path
            android:pathData="M24 39h32M40 31v8M49 39Q44 58 26 66M31 45Q37 59 49 64"
            android:strokeColor="#FFFFFF"
            android:strokeLineCap="round"
            android:strokeWidth="5" />
        <path
            android:pathData="M56 78l13-32 13 32M61 68h16"
            android:strokeColor="#FFD98A"
            android:strokeLineCap="round"
            android:strokeLineJoin="round"
            android:strokeWidth="5" />
    </group>
</vector>

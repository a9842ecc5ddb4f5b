<shape xmlns:android="http://schemas.android.com/apk/res/android">
    <solid android:color="@color/result" />
    <corners android:radius="24dp" />
</shape>

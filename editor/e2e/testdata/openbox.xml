<?xml version="1.0" encoding="UTF-8"?>
<!-- Windows fill the screen, and every key and click goes straight to them. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications>
    <application class="*">
      <decor>no</decor>
      <maximized>yes</maximized>
      <focus>yes</focus>
    </application>
  </applications>
</openbox_config>

<?xml version="1.0" encoding="utf-8"?>
<meta>
  <types>
    <enumtype Type="Shell"><enum Value="Solid" /><enum Value="Smoke" /></enumtype>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" />
  </agents>
</meta>
